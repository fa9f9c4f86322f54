//! Points and areas on a chart, and the scales that turn figures into positions.

/// Across and down from the top left corner.
pub type Point = (f64, f64);

pub fn distance(a: Point, b: Point) -> f64 {
    ((a.0 - b.0).powi(2) + (a.1 - b.1).powi(2)).sqrt()
}

/// The point that is a share of the way from one point to another.
pub fn part_way(from: Point, to: Point, share: f64) -> Point {
    (
        from.0 + (to.0 - from.0) * share,
        from.1 + (to.1 - from.1) * share,
    )
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Area {
    pub left: f64,
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
}

impl Area {
    /// The area between two positions across and two down, each pair in either order.
    pub fn between(across: (f64, f64), down: (f64, f64)) -> Self {
        Self {
            left: across.0.min(across.1),
            top: down.0.min(down.1),
            right: across.0.max(across.1),
            bottom: down.0.max(down.1),
        }
    }

    pub fn around((x, y): Point, width: f64, height: f64) -> Self {
        Self::between(
            (x - width / 2.0, x + width / 2.0),
            (y - height / 2.0, y + height / 2.0),
        )
    }

    pub fn width(&self) -> f64 {
        self.right - self.left
    }

    pub fn height(&self) -> f64 {
        self.bottom - self.top
    }

    pub fn centre(&self) -> Point {
        (
            (self.left + self.right) / 2.0,
            (self.top + self.bottom) / 2.0,
        )
    }

    pub fn grown(&self, by: f64) -> Self {
        Self {
            left: self.left - by,
            top: self.top - by,
            right: self.right + by,
            bottom: self.bottom + by,
        }
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        self.left < other.right
            && other.left < self.right
            && self.top < other.bottom
            && other.top < self.bottom
    }

    pub fn holds(&self, other: &Self) -> bool {
        self.left <= other.left
            && other.right <= self.right
            && self.top <= other.top
            && other.bottom <= self.bottom
    }

    /// The point of this area that is nearest to another.
    pub fn nearest(&self, (x, y): Point) -> Point {
        (
            x.max(self.left).min(self.right),
            y.max(self.top).min(self.bottom),
        )
    }

    /// Whether the straight line between two points passes through.
    pub fn is_crossed(&self, from: Point, to: Point) -> bool {
        let side = |(x, y): Point| (to.0 - from.0) * (y - from.1) > (to.1 - from.1) * (x - from.0);
        let corners = [
            (self.left, self.top),
            (self.right, self.top),
            (self.left, self.bottom),
            (self.right, self.bottom),
        ];
        // It does if it comes near enough, and has corners on both of its sides.
        self.overlaps(&Self::between((from.0, to.0), (from.1, to.1)))
            && corners.iter().any(|&c| side(c) != side(corners[0]))
    }
}

/// A range of figures that is never empty or infinite.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Scale {
    pub low: f64,
    pub high: f64,
    /// The distance between ticks.
    pub step: f64,
}

impl Scale {
    /// The least range that holds all the figures.
    pub fn tight(figures: impl IntoIterator<Item = f64>) -> Self {
        let finite = figures.into_iter().filter(|figure| figure.is_finite());
        let (low, high) = finite.fold((f64::MAX, f64::MIN), |(low, high), figure| {
            (low.min(figure), high.max(figure))
        });
        let (low, high) = if high - low > 1e-9 * high.abs().max(1.0) {
            (low, high)
        } else if low > high || high.abs() < 1e-9 {
            // There are no figures, or all are 0.
            (0.0, 1.0)
        } else {
            (low.min(0.0), high.max(0.0))
        };
        Self {
            low,
            high,
            step: high - low,
        }
    }

    /// The least range that holds the figures and ends on round numbers, in about so many steps.
    pub fn rounded(figures: impl IntoIterator<Item = f64>, steps: f64) -> Self {
        let Self { low, high, .. } = Self::tight(figures);
        let rough = (high - low) / steps;
        let power = 10f64.powi(rough.log10().floor() as i32);
        let step = [1.0, 2.0, 5.0]
            .into_iter()
            .find(|round| round * power >= rough * 0.999)
            .unwrap_or(10.0)
            * power;
        Self {
            low: (low / step + 1e-6).floor() * step,
            high: (high / step - 1e-6).ceil() * step,
            step,
        }
    }

    pub fn ticks(&self) -> impl Iterator<Item = f64> {
        let steps = ((self.high - self.low) / self.step).round() as u32;
        (0..=steps).map(|tick| self.low + f64::from(tick) * self.step)
    }

    /// Where a figure falls between the positions of the two ends.
    pub fn position(&self, figure: f64, (of_low, of_high): (f64, f64)) -> f64 {
        of_low + ((figure - self.low) / (self.high - self.low)).clamp(0.0, 1.0) * (of_high - of_low)
    }
}
