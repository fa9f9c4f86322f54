//! How a report's charts are to look.

/// The colours of charts and pages.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[non_exhaustive]
pub enum Theme {
    #[default]
    Light,
    Dark,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum Charts {
    /// The file's own, and then the standard ones.
    #[default]
    All,
    Own,
    None,
}

#[derive(Debug, Clone)]
pub struct Look {
    pub charts: Charts,
    /// Width and height in pixels.
    pub size: (u32, u32),
    pub theme: Theme,
    /// An SVG file beside each PNG.
    pub svg: bool,
}

impl Look {
    pub const USUAL_SIZE: (u32, u32) = (1600, 900);

    /// Says what is allowed, unless the size is.
    pub fn check_size((width, height): (u32, u32)) -> Result<(), String> {
        const SMALLEST: (u32, u32) = (400, 300);
        const LARGEST: u32 = 8000;
        let (least_width, least_height) = SMALLEST;
        if width < least_width || height < least_height || width.max(height) > LARGEST {
            return Err(format!(
                "it must be from {least_width}x{least_height} to {LARGEST}x{LARGEST}"
            ));
        }
        Ok(())
    }
}

impl Default for Look {
    fn default() -> Self {
        Self {
            charts: Charts::All,
            size: Self::USUAL_SIZE,
            theme: Theme::Light,
            svg: false,
        }
    }
}
