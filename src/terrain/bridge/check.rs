//! What a bridge asks of the numbers and pieces that it is given.

use crate::path::{Fault, RawSegment};
use crate::terrain::error::BridgeError;
use crate::terrain::store::contour::is_compact;

pub(super) fn refuse(fault: Option<Fault>) -> Result<(), BridgeError> {
    match fault {
        Some(Fault::OutOfRange) => Err(BridgeError::OutOfRange),
        Some(Fault::NotFinite) => Err(BridgeError::NotFinite),
        None => Ok(()),
    }
}

pub(super) fn check_pieces(before: &RawSegment, after: &RawSegment) -> Result<(), BridgeError> {
    refuse(before.fault.max(after.fault))?;
    let are_compact = is_compact(&before.points) && is_compact(&after.points);
    if are_compact { Ok(()) } else { Err(BridgeError::OutOfRange) }
}
