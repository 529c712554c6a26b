use super::columns::stored_in_columns;
use super::*;
use crate::field::geometry::Square;
use crate::matchup::Ranks;

stored_in_columns! {
    /// A body of soldiers who share a profile. One that was dismissed or merged away has nobody mustered.
    #[derive(Clone, Copy, Debug, Default, PartialEq)]
    pub(crate) struct Unit {
        pub army: ArmyId,
        pub profile: ProfileId,
        pub kind: KindId,
        pub wing: Option<WingId>,
        /// Without a label, a unit goes by its profile's name.
        pub label: Option<NameId>,
        pub number: u32,

        pub mustered: u32,
        pub ranks: Ranks,
        /// Of `ranks`, those who are out of action, and for how many more hundredths of a round on average.
        pub disabled: u32,
        pub disabled_rounds: u32,
        /// Felled but regenerating, and the hit points that they have regained between them.
        pub downed: u32,
        pub mending: u32,
        pub detached: u32,
        pub dead: u32,
        pub dead_by_area: u32,
        pub fled: u32,
        /// Felled this round, and in the last report.
        pub lost: u32,
        pub reported_lost: u32,
        /// Felled, but with a simultaneous blow still to strike.
        pub dying: u32,

        pub x: i32,
        pub y: i32,
        /// Half the side of its footprint.
        pub half: i32,
        /// The way that it faces, as a vector of any length.
        pub face_x: i32,
        pub face_y: i32,
        /// Put there by hand, so deployment leaves it alone.
        pub placed: bool,
        pub aloft: bool,
        pub hidden: bool,
        /// Feet of movement spent filing through friends.
        pub banked: i32,
        /// The least way that it has had left to go, plus one; 0 when it has a new goal.
        pub nearest: u32,

        pub order: Order,
        pub ordered_target: Option<UnitId>,
        pub hero_target: Option<NameId>,
        pub destination: Option<Point>,
        pub direct: bool,
        /// It is `direct` only because its target was sent straight at it.
        pub answering: bool,
        pub target: Option<UnitId>,
        /// Turns before it looks about for a better target, or for room to fight.
        pub patience: u32,
        /// It found no way forward when it last looked.
        pub stuck: bool,
        pub activity: Activity,
        /// Rounds spent routed or withdrawing.
        pub leaving: u32,

        pub fire: Fire,
        pub reloading: u32,
        /// Hundredths of a shot for each soldier.
        pub shots_spent: u32,
        pub cover: Cover,
        pub width: u32,
        /// Feet of a narrow front that attackers have filled this round.
        pub front_used: u32,

        pub morale: Morale,
        /// How many of the checks at a quarter, a half and three quarters it has made.
        pub loss_checks: u32,
        pub alarm: Option<MoraleCause>,
        /// The highest DC of fear that it has checked against.
        pub faced_fear: i32,
        pub leader: Option<NameId>,
        pub leadership: i32,
        pub character: Character,
        pub toward_heroes: TowardHeroes,
        pub fire_at_heroes: FireAtHeroes,

        /// It has made its free attack this round.
        pub reacted: bool,
        /// It gave up its next attack to shoot at a hero.
        pub spent: bool,
        /// How many were reached this round by damage that stops regeneration.
        pub scorched: u32,
    }
}

impl Unit {
    pub fn exists(&self) -> bool {
        self.mustered > 0
    }

    #[inline(always)]
    pub fn on_field(&self) -> bool {
        self.ranks.count() > 0
    }

    #[inline(always)]
    pub fn in_ranks(&self) -> u32 {
        self.ranks.count() + self.downed
    }

    /// All in its ranks are down, and regenerating.
    pub fn lies_fallen(&self) -> bool {
        self.downed > 0 && !self.on_field()
    }

    /// Those whom a blow or an area can be aimed at.
    pub fn exposed(&self) -> u32 {
        if self.on_field() { self.ranks.count() } else { self.downed }
    }

    /// The downed count only while somebody stands over them.
    #[inline(always)]
    pub fn fighting(&self) -> u32 {
        let standing = self.ranks.count() + self.detached;
        if self.morale == Morale::Routed || standing == 0 { 0 } else { standing + self.downed }
    }

    /// Most of it is out of action, so it cannot move and is easy to hit.
    #[inline(always)]
    pub fn is_helpless(&self) -> bool {
        2 * self.disabled > self.ranks.count()
    }

    /// Those who can strike now.
    #[inline(always)]
    pub fn able(&self) -> u32 {
        self.ranks.count() - self.disabled + self.dying
    }

    /// Most of its dead, and more than a few, fell to areas.
    pub fn suffered_uniformly(&self) -> bool {
        2 * self.dead_by_area > self.dead && self.dead_by_area >= self.mustered / 10
    }

    pub fn percent_surviving(&self) -> f64 {
        100.0 * f64::from(self.mustered - self.dead) / f64::from(self.mustered.max(1))
    }

    #[inline(always)]
    pub fn at(&self) -> Point {
        Point { x: self.x, y: self.y }
    }

    #[inline(always)]
    pub fn square(&self) -> Square {
        Square { at: self.at(), half: self.half }
    }

    #[inline(always)]
    pub fn face(&mut self, toward: Point) {
        let Point { x, y } = toward - self.at();
        if x | y != 0 {
            (self.face_x, self.face_y) = (x, y);
        }
    }

    pub fn face_degrees(&mut self, degrees: i32) {
        let (sin, cos) = libm::sincos(f64::from(degrees % 360).to_radians());
        (self.face_x, self.face_y) = (libm::round(sin * 1000.0) as i32, libm::round(-cos * 1000.0) as i32);
    }

    pub fn facing_degrees(&self) -> i32 {
        (libm::round(libm::atan2(self.face_x.into(), -f64::from(self.face_y)).to_degrees()) as i32).rem_euclid(360)
    }

    /// A unit stands in a square, and keeps that ground as it thins.
    pub fn form_square(&mut self, space: u32) {
        let files = libm::ceil(f64::from(self.mustered).sqrt()) as u32;
        self.half = (files * space).div_ceil(2) as i32;
    }

    /// Each attack that stops regeneration kills one who is down. Gives how many died.
    pub fn burn_downed(&mut self, attacks: u32) -> u32 {
        let burnt = self.downed.min(attacks);
        (self.downed, self.dead) = (self.downed - burnt, self.dead + burnt);
        burnt
    }

    /// Counts a round off the time for which some are out of action.
    #[inline(always)]
    pub fn come_round(&mut self) {
        if self.disabled > 0 {
            self.disabled_rounds = self.disabled_rounds.saturating_sub(100);
            if self.disabled_rounds < 50 {
                self.disabled = 0;
            }
        }
    }

    /// After soldiers have left the ranks.
    pub fn cap_disabled(&mut self) {
        self.disabled = self.disabled.min(self.ranks.count());
    }
}
