//! Endpoints, and the memory and channels on them, which need no communicator.

mod channels;
mod connection;
mod handshake;
mod imports;
mod memory;
mod request;
mod threads;

use super::topology::descriptions::{
    DEVICE, EID, EndpointDesc, HCCS, HOST, IP_V4, IP_V6, PCIE, ROCE, UB_CTP, UB_MEM,
};
use super::{NOT_FOUND, NOT_SUPPORT, PARA, current_context, is_950, pointer, unmodelled};
use crate::device;
use crate::handles::Table;
use crate::machine::MACHINE;
use crate::report::misuse;
use crate::status::{Out, Status, failure};
use std::collections::BTreeSet;
use std::sync::{Arc, Mutex};

/// The protocols that no link reports.
const UB_TP: i32 = 5;
const UBOE: i32 = 7;
const UB_RTP: i32 = 9;

struct Endpoint {
    handle: usize,
    description: EndpointDesc,
    device: i32,
    /// The ports that it listens on.
    ports: Mutex<BTreeSet<u16>>,
    imports: imports::Imports,
    lent: memory::Lent,
    /// The sockets of channels whose handles a failed call did not give out.
    lost: Mutex<Vec<Mutex<handshake::Handshake>>>,
}

static ENDPOINTS: Table<Endpoint> = Table::new("endpoint");

fn find(handle: usize) -> Status<Arc<Endpoint>> {
    let found = ENDPOINTS
        .find(handle)
        .ok_or_else(|| failure(NOT_FOUND, format!("endpoint {handle:#x} does not exist")))?;
    if MACHINE.release >= 902 && found.description.location == DEVICE {
        current_context()?;
    }
    Ok(found)
}

fn check_address(description: &EndpointDesc) -> Status {
    let kind = description.address.kind;
    require!(
        matches!(kind, IP_V4 | IP_V6 | EID),
        NOT_SUPPORT,
        "an address of type {kind} is no IP address or EID"
    );
    Ok(())
}

/// Any address is taken, since no card has one of its own.
fn create(mut description: EndpointDesc) -> Status<usize> {
    let EndpointDesc { protocol, location, .. } = description;
    let since = match (location, protocol) {
        (HOST, ROCE) | (DEVICE, UB_CTP | UB_TP | UB_MEM) => 900,
        (HOST, UB_CTP | UB_TP) | (DEVICE, PCIE | UBOE | ROCE | HCCS) => 901,
        (DEVICE, UB_RTP) => 902,
        _ => u32::MAX,
    };
    require!(
        since <= MACHINE.release,
        PARA,
        "there is no endpoint of protocol {protocol} at location {location}"
    );
    let device = current_context()?.device;
    if !is_950() || protocol == HCCS {
        return Err(unmodelled("an endpoint off the 950, or one for HCCS,"));
    }
    check_address(&description)?;
    // The current device counts, whichever the description names.
    if location == DEVICE {
        description.place[0] = device::physical_id(device)?;
    }
    let (ports, imports, lent, lost) = Default::default();
    Ok(ENDPOINTS.insert(|handle| Endpoint { handle, description, device, ports, imports, lent, lost }))
}

api! {
    fn HcommEndpointCreate(description: Option<&EndpointDesc>, place: Out<usize>) {
        let (description, place) = (pointer(description)?, pointer(place)?);
        place.write(create(*description)?);
        Ok(())
    }

    fn HcommEndpointDestroy(handle: usize) {
        let endpoint = find(handle)?;
        let left = [(channels::count_on(&endpoint), "channels"), (memory::abandon(&endpoint), "registrations"), (endpoint.imports.count(), "imports")];
        if let Some((count, what)) = left.into_iter().find(|(count, _)| *count > 0) {
            misuse(PARA, format!("the endpoint still has {count} of its {what}, which must be released first"));
        }
        ENDPOINTS.remove(handle);
        Ok(())
    }
}
