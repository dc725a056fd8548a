//! The objects that a cave is drawn with.

use super::board::{Board, Generator, Point, TooMuch};
use super::elements::Element;
use super::sections::Line;
use super::{DIFFICULTIES, Refusal};
use std::iter::Peekable;
use std::str::SplitAsciiWhitespace;

/// `None` is `NONE`, which draws nothing and matches nothing.
type Paint = Option<Element>;

/// A rectangle, from its top left to its bottom right.
#[derive(Clone, Copy)]
pub struct Area(Point, Point);

pub enum Object {
    Line(Point, Point, Paint),
    Rectangle {
        area: Area,
        outline: Paint,
        inside: Paint,
    },
    Raster {
        area: Area,
        step: Point,
        paint: Paint,
    },
    Add {
        offset: Point,
        sought: Paint,
        paint: Paint,
        is_backward: bool,
    },
    /// Over the cells that are `other`, or with `is_boundary` over those that are not.
    Fill {
        start: Point,
        paint: Paint,
        other: Paint,
        is_boundary: bool,
    },
    Copy {
        area: Area,
        to: Point,
        is_mirrored: bool,
        is_flipped: bool,
    },
    Scatter {
        area: Area,
        seeds: Vec<i64>,
        fill: Paint,
        pairs: Vec<(Paint, i64)>,
        only: Paint,
    },
}

impl Area {
    fn between(one: Point, other: Point) -> Self {
        Self((one.0.min(other.0), one.1.min(other.1)), (one.0.max(other.0), one.1.max(other.1)))
    }

    /// In reading order, paid for.
    fn points(self, step: Point, board: &mut Board) -> Result<impl Iterator<Item = Point> + use<>, TooMuch> {
        let Self((left, top), (right, bottom)) = self;
        board.spend(((right - left) / step.0 + 1).saturating_mul((bottom - top) / step.1 + 1))?;
        let rows = (top..=bottom).step_by(step.1 as usize);
        Ok(rows.flat_map(move |y| (left..=right).step_by(step.0 as usize).map(move |x| (x, y))))
    }

    fn has_on_outline(self, (x, y): Point) -> bool {
        let Self((left, top), (right, bottom)) = self;
        x == left || x == right || y == top || y == bottom
    }
}

/// An object's line, read word by word.
struct Words<'a> {
    line: &'a Line,
    rest: Peekable<SplitAsciiWhitespace<'a>>,
}

impl<'a> Words<'a> {
    fn unreadable(&self) -> Refusal {
        Refusal::new(&self.line.at, format!("the unreadable `{}`", self.line.key()))
    }

    fn next(&mut self) -> Result<&'a str, Refusal> {
        self.rest.next().ok_or_else(|| self.unreadable())
    }

    fn number(&mut self) -> Result<i64, Refusal> {
        self.next()?.parse::<i32>().map(i64::from).map_err(|_| self.unreadable())
    }

    fn point(&mut self) -> Result<Point, Refusal> {
        Ok((self.number()?, self.number()?))
    }

    fn area(&mut self) -> Result<Area, Refusal> {
        Ok(Area::between(self.point()?, self.point()?))
    }

    fn paint(&mut self) -> Result<Paint, Refusal> {
        let word = self.next()?;
        match Element::named(word) {
            None if !word.eq_ignore_ascii_case("NONE") => Err(Refusal::of_word(&self.line.place_of(word), word)),
            paint => Ok(paint),
        }
    }

    fn paint_or(&mut self, otherwise: Paint) -> Result<Paint, Refusal> {
        if self.rest.peek().is_some() { self.paint() } else { Ok(otherwise) }
    }

    fn says(&mut self, word: &str) -> bool {
        self.rest.next().is_some_and(|next| next.eq_ignore_ascii_case(word))
    }

    fn raster(&mut self) -> Result<Object, Refusal> {
        let ((x, y), (across, down), (dx, dy)) = (self.point()?, self.point()?, self.point()?);
        let far =
            |start: i64, count: i64, step: i64| (start + (count - 1) * step).clamp(i32::MIN.into(), i32::MAX.into());
        let area = Area::between((x, y), (far(x, across, dx), far(y, down, dy)));
        Ok(Object::Raster { area, step: (dx.max(1), dy.max(1)), paint: self.paint()? })
    }

    fn scatter(&mut self) -> Result<Object, Refusal> {
        let area = self.area()?;
        let seeds = (0..DIFFICULTIES).map(|_| self.number()).collect::<Result<Vec<_>, _>>()?;
        if seeds.iter().any(|seed| *seed < 0) {
            return Err(Refusal::new(&self.line.at, format!("a negative seed in `{}`", self.line.key())));
        }
        let (fill, mut pairs) = (self.paint()?, Vec::new());
        while self.rest.clone().nth(1).is_some() {
            if pairs.len() == 4 {
                return Err(self.unreadable());
            }
            pairs.push((self.paint()?, self.number()?));
        }
        Ok(Object::Scatter { area, seeds, fill, pairs, only: self.paint_or(None)? })
    }
}

impl Object {
    pub fn read(line: &Line) -> Result<Self, Refusal> {
        let mut words = Words { line, rest: line.words().peekable() };
        let name = line.key().to_ascii_lowercase();
        Ok(match name.as_str() {
            "point" => words.point().and_then(|point| Ok(Self::Line(point, point, words.paint()?)))?,
            "line" => Self::Line(words.point()?, words.point()?, words.paint()?),
            "rectangle" => Self::Rectangle { area: words.area()?, outline: words.paint()?, inside: None },
            "fillrect" => {
                let (area, outline) = (words.area()?, words.paint()?);
                Self::Rectangle { area, outline, inside: words.paint_or(outline)? }
            }
            "raster" => words.raster()?,
            "add" | "join" | "addbackward" => Self::Add {
                offset: words.point()?,
                sought: words.paint()?,
                paint: words.paint()?,
                is_backward: name == "addbackward",
            },
            "floodfill" | "boundaryfill" => Self::Fill {
                start: words.point()?,
                paint: words.paint()?,
                other: words.paint()?,
                is_boundary: name == "boundaryfill",
            },
            "copypaste" => Self::Copy {
                area: words.area()?,
                to: words.point()?,
                is_mirrored: words.says("mirror"),
                is_flipped: words.says("flip"),
            },
            "randomfillc64" => words.scatter()?,
            _ => return Err(Refusal::of_word(&line.at, line.key())),
        })
    }

    pub fn draw(&self, board: &mut Board, difficulty: u8) -> Result<(), TooMuch> {
        match *self {
            Self::Line(from, to, paint) => line(board, from, to, paint)?,
            Self::Rectangle { area, outline, inside } => {
                for point in area.points((1, 1), board)? {
                    board.draw(point, if area.has_on_outline(point) { outline } else { inside });
                }
            }
            Self::Raster { area, step, paint } => area.points(step, board)?.for_each(|point| board.draw(point, paint)),
            Self::Add { offset: (dx, dy), sought, paint, is_backward } => {
                let count = board.cells.len();
                board.spend(count as i64)?;
                for index in (0..count).map(|index| if is_backward { count - 1 - index } else { index }) {
                    if Some(board.cells[index]) == sought {
                        let (x, y) = board.point(index);
                        board.draw((x + dx, y + dy), paint);
                    }
                }
            }
            Self::Fill { start, paint, other, is_boundary } => {
                fill(board, start, paint, |element| (Some(element) == other) != is_boundary)?;
            }
            Self::Copy { area, to, is_mirrored, is_flipped } => {
                let Area((left, top), (right, bottom)) = area;
                let copied: Vec<Element> = area.points((1, 1), board)?.map(|point| board.get(point)).collect();
                for ((x, y), element) in area.points((1, 1), board)?.zip(copied) {
                    let across = if is_mirrored { right - x } else { x - left };
                    let down = if is_flipped { bottom - y } else { y - top };
                    board.draw((to.0 + across, to.1 + down), Some(element));
                }
            }
            Self::Scatter { area, ref seeds, fill, ref pairs, only } => {
                let mut generator = Generator::seeded(seeds[usize::from(difficulty - 1)]);
                for point in area.points((1, 1), board)? {
                    let paint = generator.pick(pairs, fill);
                    if only.is_none_or(|only| board.get(point) == only) {
                        board.draw(point, paint);
                    }
                }
            }
        }
        Ok(())
    }
}

fn line(board: &mut Board, from: Point, to: Point, paint: Paint) -> Result<(), TooMuch> {
    let is_steep = (to.1 - from.1).abs() > (to.0 - from.0).abs();
    let long_first = |(x, y): Point| if is_steep { (y, x) } else { (x, y) };
    let (start, end) = (long_first(from).min(long_first(to)), long_first(from).max(long_first(to)));
    let (long, short) = (end.0 - start.0, end.1 - start.1);
    board.spend(long + 1)?;
    for along in 0..=long {
        let aside = (2 * along * short.abs() + long) / (2 * long).max(1);
        board.draw(long_first((start.0 + along, start.1 + aside * short.signum())), paint);
    }
    Ok(())
}

fn fill(board: &mut Board, start: Point, paint: Paint, spreads_over: impl Fn(Element) -> bool) -> Result<(), TooMuch> {
    board.spend(board.cells.len() as i64)?;
    let mut is_reached = vec![false; board.cells.len()];
    let mut ahead = vec![start];
    while let Some((x, y)) = ahead.pop() {
        if let Some(index) = board.index((x, y)).filter(|&index| !is_reached[index] && spreads_over(board.cells[index]))
        {
            is_reached[index] = true;
            board.draw((x, y), paint);
            ahead.extend([(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]);
        }
    }
    Ok(())
}
