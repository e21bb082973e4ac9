//! Much of a hit's time is spent waiting for memory, and waits that are started early overlap.

const CACHE_LINE: usize = 64;

/// Starts to bring a list into the processor's cache, and does not wait for it.
#[inline]
pub(crate) fn prefetch<T>(list: &[T]) {
    let spread = list.iter().step_by((CACHE_LINE / size_of::<T>()).max(1));
    spread.chain(list.last()).for_each(prefetch_start);
}

/// The same for the first bytes of a value.
#[inline]
pub(crate) fn prefetch_start<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    safe_arch::prefetch_t0(value);
    #[cfg(not(target_arch = "x86_64"))]
    let _ = value;
}
