//! A version of a file in pieces that it shares with the version before, so that undo costs what changed.

use crate::engine::content::files::Bytes;

const PIECE_BYTES: usize = 16 << 10;

#[derive(Clone, Default)]
pub struct Pieces(Vec<Bytes>);

impl Pieces {
    /// With as many of `earlier`'s pieces as still begin and end the file, or lie where they did.
    pub fn of(mut bytes: &[u8], earlier: &Self) -> Self {
        let mut known = &earlier.0[..];
        let mut ending = Vec::new();
        while let Some((piece, others)) = known.split_last()
            && let Some(before) = bytes.strip_suffix(&piece[..])
        {
            ending.push(piece.clone());
            bytes = before;
            known = others;
        }
        let mut pieces = Vec::new();
        for piece in known {
            let Some((own, rest)) = bytes.split_at_checked(piece.len()) else { break };
            pieces.push(if *own == **piece { piece.clone() } else { own.into() });
            bytes = rest;
        }
        pieces.extend(bytes.chunks(PIECE_BYTES).map(Bytes::from));
        pieces.extend(ending.into_iter().rev());
        Self(pieces)
    }

    pub fn whole(&self) -> Bytes {
        self.0.concat().into()
    }

    /// Each piece's address and size, to count what several versions hold together.
    pub fn held(&self) -> impl Iterator<Item = (*const u8, usize)> {
        self.0.iter().map(|piece| (piece.as_ptr(), piece.len()))
    }
}
