//! Draws charts as SVG.

use std::ops::Range;

use anyhow::Result;
use plotters::prelude::*;
use serde::Serialize;

const SIZE: (u32, u32) = (620, 370);
const FONT: &str = "sans-serif";
const INK: RGBColor = RGBColor(0x5b, 0x66, 0x75);
const GRID: RGBColor = RGBColor(0xe6, 0xe9, 0xee);
/// Mostly Okabe and Ito's colours, which colour-blind readers can tell apart. All show on a dark page.
const COLOURS: [RGBColor; 9] = [
    RGBColor(0x2b, 0x72, 0xd6),
    RGBColor(0xe6, 0x9f, 0x00),
    RGBColor(0x00, 0x9e, 0x73),
    RGBColor(0xcc, 0x79, 0xa7),
    RGBColor(0x8a, 0x5c, 0xd6),
    RGBColor(0xd5, 0x5e, 0x00),
    RGBColor(0x56, 0xb4, 0xe9),
    RGBColor(0x99, 0x99, 0x99),
    RGBColor(0x9c, 0x6a, 0x2f),
];
/// A chart shows no more series than it has colours.
pub const MOST_SERIES: usize = COLOURS.len();
/// A curve with more points than this has no dots.
const MOST_DOTS: usize = 20;

#[derive(Default)]
pub struct Chart {
    pub title: String,
    pub caption: String,
    pub x_label: String,
    pub y_label: String,
    /// If there are any, they name the positions 0, 1, 2 and so on of the x axis.
    pub ticks: Vec<String>,
    pub series: Vec<Series>,
    /// Text beside some points.
    pub labels: Vec<(String, (f64, f64))>,
}

pub struct Series {
    pub name: String,
    pub shape: Shape,
    pub points: Vec<(f64, f64)>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    Curve,
    Dashes,
    Dots,
}

/// What the template macro `parts.figure` takes.
#[derive(Serialize)]
pub struct Plot {
    pub title: String,
    caption: String,
    /// Plotters has escaped the text in it.
    svg: String,
    legend: Vec<LegendEntry>,
}

#[derive(Serialize)]
struct LegendEntry {
    name: String,
    colour: String,
}

impl Series {
    /// A curve through the values that exist, each at its position.
    pub fn curve(name: &str, values: impl IntoIterator<Item = Option<f64>>) -> Self {
        let points = values.into_iter().enumerate();
        Self {
            name: name.to_owned(),
            shape: Shape::Curve,
            points: points.filter_map(|(at, y)| Some((at as f64, y?))).collect(),
        }
    }
}

/// Draws the charts that have a point.
pub fn draw(charts: impl IntoIterator<Item = Chart>) -> Result<Vec<Plot>> {
    let mut plots = Vec::new();
    for mut chart in charts {
        // An empty series keeps its place, so that the others have the same colours in each chart.
        chart.series.truncate(MOST_SERIES);
        if chart.series.iter().all(|series| series.points.is_empty()) {
            continue;
        }
        let entry = |(series, RGBColor(red, green, blue)): (&Series, RGBColor)| LegendEntry {
            name: series.name.clone(),
            colour: format!("#{red:02x}{green:02x}{blue:02x}"),
        };
        let mut svg = String::new();
        chart.paint(SVGBackend::with_string(&mut svg, SIZE))?;
        plots.push(Plot {
            svg,
            legend: chart
                .series
                .iter()
                .zip(COLOURS)
                .filter(|it| !it.0.points.is_empty())
                .map(entry)
                .collect(),
            title: chart.title,
            caption: chart.caption,
        });
    }
    Ok(plots)
}

impl Chart {
    /// The span of one coordinate, with a margin.
    fn range(&self, coordinate: fn(&(f64, f64)) -> f64) -> Range<f64> {
        let values = || self.series.iter().flat_map(|series| &series.points).map(coordinate);
        let (low, high) = (values().fold(f64::MAX, f64::min), values().fold(f64::MIN, f64::max));
        let margin = if high - low > 1e-6 { (high - low) * 0.06 } else { 0.5 };
        low - margin..high + margin
    }

    fn tick(&self, x: f64) -> String {
        if self.ticks.is_empty() {
            return number(x);
        }
        let is_position = x > -0.5 && (x - x.round()).abs() < 1e-6;
        let tick = self.ticks.get(x.round() as usize).filter(|_| is_position);
        tick.cloned().unwrap_or_default()
    }

    fn paint(&self, backend: SVGBackend) -> Result<()> {
        let area = backend.into_drawing_area();
        let mut chart = ChartBuilder::on(&area)
            .margin(8)
            .margin_right(24)
            .x_label_area_size(50)
            .y_label_area_size(62)
            .build_cartesian_2d(self.range(|point| point.0), self.range(|point| point.1))?;
        let text = |size: u32| (FONT, size).into_font().color(&INK);
        chart
            .configure_mesh()
            .max_light_lines(0)
            .bold_line_style(GRID)
            .axis_style(INK)
            .x_labels(if self.ticks.is_empty() { 8 } else { 12 })
            .y_labels(8)
            .x_label_formatter(&|&x| self.tick(x))
            .y_label_formatter(&|&y| number(y))
            .label_style(text(18))
            .x_desc(&self.x_label)
            .y_desc(&self.y_label)
            .draw()?;
        // The first series matters most, so it goes on top.
        for (Series { shape, points, .. }, colour) in self.series.iter().zip(COLOURS).rev() {
            let line = points.iter().copied();
            let dots = |style| line.clone().map(move |point| Circle::new(point, 4, style));
            match shape {
                Shape::Dots => chart.draw_series(dots(colour.mix(0.65).filled()))?,
                Shape::Dashes => {
                    chart.draw_series(DashedLineSeries::new(line, 7, 5, colour.stroke_width(2)))?
                }
                Shape::Curve => {
                    if points.len() <= MOST_DOTS {
                        chart.draw_series(dots(colour.filled()))?;
                    }
                    chart.draw_series(LineSeries::new(line, colour.stroke_width(3)))?
                }
            };
        }
        chart.draw_series(self.labels.iter().map(|(label, point)| {
            EmptyElement::at(*point) + Text::new(label.clone(), (-22, -20), text(16))
        }))?;
        Ok(area.present()?)
    }
}

/// Without the noise that stepping along an axis leaves in the last digits.
fn number(value: f64) -> String {
    ((value * 1e6).round() / 1e6 + 0.0).to_string()
}
