/// What to reserve before a push, for a list with an item for each decal. Doubling could leave
/// half of it unused.
pub(crate) fn room_to_add(length: usize, capacity: usize) -> usize {
    if length < capacity {
        0
    } else {
        length / 8 + 64
    }
}
