use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng as _, RngExt, SeedableRng};
use rand_distr::{Binomial, StandardNormal};

/// A seeded source of dice that gives the same rolls natively and in WASM.
#[derive(Clone, Debug)]
pub struct Rng(Xoshiro256PlusPlus);

impl Rng {
    pub fn new(seed: u64) -> Rng {
        Rng(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// The dice of one run of a forecast, the same on whichever thread it runs.
    pub fn for_run(seed: u64, run: u32) -> Rng {
        // The seed is scrambled first, so that neighbouring seeds share no runs.
        Rng::new(Rng::new(seed).0.next_u64() ^ u64::from(run))
    }

    /// From 1 to `faces`.
    #[inline(always)]
    pub fn die(&mut self, faces: u32) -> u32 {
        self.below(faces) + 1
    }

    #[inline(always)]
    pub fn d20(&mut self) -> i32 {
        self.die(20) as i32
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for index in 1..items.len() {
            items.swap(index, self.below(index as u32 + 1) as usize);
        }
    }

    /// From 0 to `n - 1`; 0 when `n` is 0. No value is favoured by more than one chance in 2^32.
    #[inline(always)]
    pub fn below(&mut self, n: u32) -> u32 {
        ((u64::from(self.bits()) * u64::from(n)) >> 32) as u32
    }

    #[inline]
    pub fn chance(&mut self, p: f64) -> bool {
        self.fraction() < p
    }

    /// At least 0 and less than 1.
    #[inline]
    pub fn fraction(&mut self) -> f64 {
        self.0.random()
    }

    /// A draw with mean 0 and standard deviation 1.
    #[inline]
    pub fn normal(&mut self) -> f64 {
        self.0.sample(StandardNormal)
    }

    /// How many of `n` tries succeed, each with chance `p`.
    pub fn binomial(&mut self, n: u32, p: f64) -> u32 {
        if n <= 12 {
            return (0..n).map(|_| u32::from(self.chance(p))).sum();
        }
        Binomial::new(n.into(), p.clamp(0.0, 1.0)).map_or(0, |binomial| self.0.sample(binomial) as u32)
    }

    /// `amount` as a whole number, rounded up as often as its fraction says.
    #[inline]
    pub fn round(&mut self, amount: f64) -> u32 {
        (amount + self.fraction()) as u32
    }

    #[inline(always)]
    pub(crate) fn bits(&mut self) -> u32 {
        self.0.next_u32()
    }
}
