//! Memory that is registered with an endpoint.

use super::imports::{Descriptor, does_nothing};
use super::{ENDPOINTS, Endpoint, channels};
use crate::handles::Table;
use crate::hccl::resources::sharing::Export;
use crate::hccl::topology::descriptions::{UB_CTP, UB_MEM};
use crate::hccl::{AGAIN, INTERNAL, NOT_FOUND, PARA, PTR, overlap, pointer, span};
use crate::lock;
use crate::machine::MACHINE;
use crate::report::misuse;
use crate::status::{Out, Status};
use std::ops::Range;
use std::sync::Arc;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU32, Ordering::SeqCst};

#[repr(C)]
pub struct CommMem {
    pub kind: i32,
    pub address: usize,
    pub size: usize,
}

pub struct Registration {
    pub handle: usize,
    endpoint: usize,
    pub addresses: Range<usize>,
    /// `None` once it has ended, although a channel may still name it.
    pub export: Mutex<Option<Export>>,
    /// Before 9.2 a repeat gives the same handle.
    references: AtomicU32,
}

static REGISTRATIONS: Table<Registration> = Table::new("registration");

/// The descriptors that an endpoint has lent, by registration. The ones that the vendor has freed hold garbage.
#[derive(Default)]
pub struct Lent(Mutex<Vec<(usize, Vec<u8>)>>);

impl Lent {
    fn spoil(&self, registration: usize) {
        lock(&self.0)
            .iter_mut()
            .filter(|(owner, _)| *owner == registration)
            .for_each(|(_, bytes)| bytes.fill(0xEE));
    }

    fn replace(&self, registration: usize, mut bytes: Vec<u8>) -> usize {
        self.spoil(registration);
        let address = bytes.as_mut_ptr().expose_provenance();
        lock(&self.0).push((registration, bytes));
        address
    }
}

/// In 9.2 the endpoints of one device and address have their registrations in common.
pub fn all_of(endpoint: &Endpoint) -> Vec<Arc<Registration>> {
    let shares = |it: &Endpoint| {
        MACHINE.release >= 902 && it.device == endpoint.device && it.description.is(&endpoint.description)
    };
    let owners = ENDPOINTS.handles(|it| it.handle == endpoint.handle || shares(it));
    REGISTRATIONS.filter(|it| owners.contains(&it.endpoint))
}

/// The vendor mostly follows the handle unchecked.
pub fn find(endpoint: &Endpoint, handle: usize) -> Status<Arc<Registration>> {
    require!(handle != 0, PTR, "the memory handle is null");
    let found = all_of(endpoint).into_iter().find(|it| it.handle == handle);
    found.ok_or_else(|| misuse(NOT_FOUND, format!("{handle:#x} is no registration of this endpoint")))
}

fn end(registration: &Registration) {
    REGISTRATIONS.remove(registration.handle);
    lock(&registration.export).take();
}

/// Ends an endpoint's registrations, and counts them.
pub fn abandon(endpoint: &Endpoint) -> usize {
    let own = REGISTRATIONS.filter(|it| it.endpoint == endpoint.handle);
    own.iter().for_each(|it| end(it));
    own.len()
}

/// An earlier registration that serves for these addresses too.
fn repeated(endpoint: &Endpoint, addresses: &Range<usize>) -> Status<Option<Arc<Registration>>> {
    let mut all = all_of(endpoint).into_iter();
    Ok(match MACHINE.release {
        ..=900 => {
            let met = all.find(|it| overlap(&it.addresses, addresses));
            require!(
                met.as_ref().is_none_or(|it| it.addresses == *addresses),
                INTERNAL,
                "the memory overlaps a registration"
            );
            met
        }
        901 => all.find(|it| it.addresses.start <= addresses.start && addresses.end <= it.addresses.end),
        _ => None,
    })
}

api! {
    fn HcommMemReg(handle: usize, tag: *const u8, memory: Option<&CommMem>, place: Out<usize>) {
        let (endpoint, &CommMem { kind, address, size }, place) = (super::find(handle)?, pointer(memory)?, pointer(place)?);
        require!(address != 0, PTR, "the address is null");
        require!(kind != -1, PARA, "the memory has no type");
        let (addresses, is_old) = (span(address, size)?, MACHINE.release <= 900);
        if let Some(earlier) = repeated(&endpoint, &addresses)? {
            earlier.references.fetch_add(1, SeqCst);
            place.write(earlier.handle);
            require!(!is_old, AGAIN, "the memory is registered already");
            return Ok(());
        }
        if is_old && tag.is_null() && (UB_CTP..UB_MEM).contains(&endpoint.description.protocol) {
            return Err(misuse(PTR, "the tag is null; the real library crashes".into()));
        }
        let export = Some(Export::new(kind as u32, address, size, "registered with an endpoint")?).into();
        place.write(REGISTRATIONS.insert(|handle| Registration { handle, endpoint: endpoint.handle, addresses, export, references: 1.into() }));
        Ok(())
    }

    fn HcommMemUnreg(handle: usize, memory: usize) {
        let endpoint = super::find(handle)?;
        let registration = find(&endpoint, memory)?;
        if registration.references.fetch_sub(1, SeqCst) > 1 {
            require!(MACHINE.release > 900, AGAIN, "the memory is still registered");
            return Ok(());
        }
        if let Some(channel) = channels::exchanging(memory) {
            misuse(PARA, format!("channel {channel:#x} has exchanged the memory, and must be destroyed first"));
        }
        endpoint.lent.spoil(memory);
        end(&registration);
        Ok(())
    }

    fn HcommMemExport(handle: usize, memory: usize, bytes: Out<usize>, length: Out<u32>) {
        let (endpoint, bytes, length) = (super::find(handle)?, pointer(bytes)?, pointer(length)?);
        let registration = find(&endpoint, memory)?;
        if !does_nothing(&endpoint) {
            let descriptor = Descriptor::new(registration.addresses.clone(), endpoint.description).bytes();
            length.write(descriptor.len() as u32);
            bytes.write(endpoint.lent.replace(memory, descriptor));
        }
        Ok(())
    }
}
