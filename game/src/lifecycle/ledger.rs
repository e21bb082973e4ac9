use super::{
    queue::Queue, slots::Slots, Budget, DecalId, DecalKind, Expiry, Fade, StageCounts, Wear,
    Weather,
};
use crate::timers::Timers;
use serde::{Deserialize, Serialize};
use std::{
    collections::VecDeque,
    sync::atomic::{AtomicU64, Ordering},
};

/// The terms on which a decal enters the ledger.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Admission {
    pub kind: DecalKind,
    pub lifetime: Option<f32>,
    pub weathering: bool,
}

/// How far a decal has come in its life.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Standing {
    pub kind: DecalKind,
    pub fade: Fade,
    /// Whether it never weathers.
    pub is_exempt: bool,
}

/// What the stamps of decals count from.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Clocks {
    pub now: f64,
    /// For each [`DecalKind`].
    pub moves: [u64; 2],
}

/// What the owner of the ledger has to mirror on screen.
pub(crate) enum Change<T> {
    Restaged(DecalId),
    Retired(DecalId, T),
}

pub(crate) struct Entry<T> {
    serial: u64,
    lane: Lane,
    pub kind: DecalKind,
    pub fade: Fade,
    pub body: T,
}

impl<T> Entry<T> {
    pub fn standing(&self) -> Standing {
        Standing { kind: self.kind, fade: self.fade, is_exempt: self.lane == Lane::Exempt }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Lane {
    /// Weathering is off: only a lifetime or the hard cap ends these.
    Exempt,
    Active,
    Weathered,
    Fading,
}

/// The queues of one [`DecalKind`].
#[derive(Default)]
struct Account {
    budget: Budget,
    moves: u64,
    lanes: [Queue; 4],
}

impl Account {
    fn lane(&self, lane: Lane) -> &Queue {
        &self.lanes[lane as usize]
    }

    fn weather(&self) -> Weather {
        Weather { moves: self.moves, step: 1.0 / (self.budget.weathered_limit as f32 + 1.0) }
    }
}

/// Tracks decals whose bodies, of type `T`, it never looks into.
pub(crate) struct Ledger<T> {
    now: f64,
    fade_speed: f32,
    entries: Slots<Entry<T>>,
    accounts: [Account; 2],
    deadlines: Timers<DecalId>,
    changes: VecDeque<Change<T>>,
}

impl<T> Ledger<T> {
    pub fn new(fade_speed: f32) -> Self {
        Self {
            now: 0.0,
            fade_speed,
            entries: Slots::default(),
            accounts: Default::default(),
            deadlines: Timers::default(),
            changes: VecDeque::new(),
        }
    }

    pub fn now(&self) -> f64 {
        self.now
    }

    pub fn clocks(&self) -> Clocks {
        Clocks { now: self.now, moves: self.accounts.each_ref().map(|account| account.moves) }
    }

    /// The ledger must be empty.
    pub fn set_clocks(&mut self, Clocks { now, moves }: Clocks) {
        self.now = now;
        self.accounts.iter_mut().zip(moves).for_each(|(account, moves)| account.moves = moves);
    }

    pub fn weather(&self, kind: DecalKind) -> Weather {
        self.account(kind).weather()
    }

    pub fn counts(&self, kind: DecalKind) -> StageCounts {
        let count = |lane| self.account(kind).lane(lane).len();
        StageCounts {
            active: count(Lane::Active) + count(Lane::Exempt),
            weathered: count(Lane::Weathered),
            fading: count(Lane::Fading),
        }
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn get(&self, id: DecalId) -> Option<&Entry<T>> {
        find(&self.entries, id)
    }

    pub fn get_mut(&mut self, id: DecalId) -> Option<&mut Entry<T>> {
        self.entries.get_mut(id.slot).filter(|entry| entry.serial == id.serial)
    }

    pub fn alpha(&self, id: DecalId) -> Option<f32> {
        let entry = self.get(id)?;
        Some(entry.fade.alpha(self.now, self.weather(entry.kind)))
    }

    /// Every live decal, in no order.
    pub fn iter(&self) -> impl Iterator<Item = (DecalId, &Entry<T>)> {
        let entries = self.entries.iter();
        entries.map(|(slot, entry)| (DecalId { serial: entry.serial, slot }, entry))
    }

    pub fn next_change(&mut self) -> Option<Change<T>> {
        self.changes.pop_front()
    }

    /// Enters a decal and makes room for it. Returns its id and its stamps on entry.
    pub fn admit(&mut self, terms: Admission, body: T) -> (DecalId, Fade) {
        let Admission { kind, lifetime, weathering } = terms;
        let expiry =
            lifetime.map(|lifetime| Expiry { at: self.now + f64::from(lifetime), lifetime });
        let fade = Fade { expiry, wear: Wear::Fresh };
        (self.enter(Standing { kind, fade, is_exempt: !weathering }, body), fade)
    }

    /// Enters a decal, as the newest, at any point of its life.
    pub fn enter(&mut self, Standing { kind, fade, is_exempt }: Standing, body: T) -> DecalId {
        static NEXT_SERIAL: AtomicU64 = AtomicU64::new(0);

        let lane = match fade.wear {
            Wear::Fresh if is_exempt => Lane::Exempt,
            Wear::Fresh => Lane::Active,
            Wear::Weathered { .. } => Lane::Weathered,
            Wear::Fading { .. } => Lane::Fading,
        };
        let serial = NEXT_SERIAL.fetch_add(1, Ordering::Relaxed);
        let slot = self.entries.insert(Entry { serial, lane, kind, fade, body });
        let id = DecalId { serial, slot };
        self.accounts[kind as usize].lanes[lane as usize].push(id);
        self.schedule(id, fade);
        self.enforce(kind);
        id
    }

    /// Retires a decal at once, and says whether it was live.
    pub fn remove(&mut self, id: DecalId) -> bool {
        let live = self.get(id).map(|_| id.slot);
        let Some(entry) = live.and_then(|slot| self.entries.remove(slot)) else {
            return false;
        };
        self.left(entry.kind, entry.lane);
        self.changes.push_back(Change::Retired(id, entry.body));
        true
    }

    pub fn advance(&mut self, dt: f32) {
        self.now += f64::from(dt);
        while let Some(id) = self.deadlines.pop_due(self.now) {
            self.remove(id);
        }
    }

    /// Gives back the memory of decals that are gone, once they are most of what it has room for.
    pub fn trim(&mut self) {
        let live = self.entries.len();
        if self.entries.capacity() < 8 * live + 1024 {
            return;
        }
        self.entries.trim();
        self.deadlines.prune(live, |&id| find(&self.entries, id).is_some());
        self.deadlines.trim(4 * live);
        self.changes.shrink_to(4 * live);
        self.accounts
            .iter_mut()
            .flat_map(|account| &mut account.lanes)
            .for_each(|lane| lane.trim(4 * live));
    }

    /// Applies to fades that start from now on.
    pub fn set_fade_speed(&mut self, fade_speed: f32) {
        self.fade_speed = fade_speed;
    }

    pub fn set_budget(&mut self, kind: DecalKind, budget: Budget) {
        self.fade_weathered_past(kind, u64::from(budget.weathered_limit));
        self.accounts[kind as usize].budget = budget;
        self.enforce(kind);
    }

    fn account(&self, kind: DecalKind) -> &Account {
        &self.accounts[kind as usize]
    }

    fn enforce(&mut self, kind: DecalKind) {
        let budget = self.account(kind).budget;
        while self.account(kind).lane(Lane::Active).len() > budget.decal_limit as usize {
            self.weather_oldest(kind);
        }
        while self.counts(kind).total() > budget.cap() {
            let lanes = self.account(kind).lanes.iter();
            let Some(oldest) = lanes.filter_map(Queue::oldest).min() else {
                return;
            };
            self.remove(oldest);
        }
    }

    fn weather_oldest(&mut self, kind: DecalKind) {
        let account = self.account(kind);
        let (limit, since) = (account.budget.weathered_limit, account.moves);
        let Some(id) = account.lane(Lane::Active).oldest() else {
            return;
        };
        if limit == 0 {
            return self.start_fade(id, kind, Wear::Fresh);
        }
        self.fade_weathered_past(kind, u64::from(limit) - 1);
        self.accounts[kind as usize].moves += 1;
        self.restage(id, Lane::Weathered, Wear::Weathered { since });
    }

    /// Counting steps, not places, also moves on the oldest of a queue that removals left short.
    fn fade_weathered_past(&mut self, kind: DecalKind, steps: u64) {
        while let Some(id) = self.account(kind).lane(Lane::Weathered).oldest() {
            let moves = self.account(kind).moves;
            match self.get(id).map(|entry| entry.fade.wear) {
                Some(wear @ Wear::Weathered { since }) if moves - since > steps => {
                    self.start_fade(id, kind, wear);
                }
                _ => return,
            }
        }
    }

    fn start_fade(&mut self, id: DecalId, kind: DecalKind, from: Wear) {
        let wear = from.fading(self.now, self.weather(kind), self.fade_speed);
        self.restage(id, Lane::Fading, wear);
        self.schedule(id, Fade { expiry: None, wear });
    }

    fn restage(&mut self, id: DecalId, lane: Lane, wear: Wear) {
        let Some(entry) = self.entries.get_mut(id.slot) else {
            return;
        };
        entry.fade.wear = wear;
        let (kind, from) = (entry.kind, std::mem::replace(&mut entry.lane, lane));
        self.left(kind, from);
        self.accounts[kind as usize].lanes[lane as usize].push(id);
        self.changes.push_back(Change::Restaged(id));
    }

    fn left(&mut self, kind: DecalKind, lane: Lane) {
        let is_member = |id| find(&self.entries, id).is_some_and(|entry| entry.lane == lane);
        self.accounts[kind as usize].lanes[lane as usize].one_left(is_member);
    }

    fn schedule(&mut self, id: DecalId, fade: Fade) {
        if let Some(deadline) = fade.deadline() {
            self.deadlines.push(deadline, id);
            // A decal has at most two deadlines: its lifetime and its final fade.
            let is_live = |&id: &DecalId| find(&self.entries, id).is_some();
            self.deadlines.prune(2 * self.entries.len(), is_live);
        }
    }
}

fn find<T>(entries: &Slots<Entry<T>>, id: DecalId) -> Option<&Entry<T>> {
    entries.get(id.slot).filter(|entry| entry.serial == id.serial)
}
