//! The `HcclRankGraph` calls.

use super::descriptions::{EndpointDesc, ID};
use super::lent::{Lent, outputs};
use super::{CLOS, Layer, MESH, graph, levels, links_in, servers};
use crate::hccl::{Comm, NOT_FOUND, NOT_SUPPORT, PARA, PTR, find, is_950, pointer};
use crate::lock;
use crate::machine::{MACHINE, Soc};
use crate::report::misuse;
use crate::status::{self, Out, Status, failure};
use std::sync::Mutex;

/// Whether the 950's older code answers, for which every failure is `NOT_FOUND`.
fn is_legacy() -> bool {
    is_950()
        && MACHINE.release == 900
        && std::env::var_os("HCCL_INDEPENDENT_OP").is_none_or(|it| it.is_empty())
}

fn ask<T>(handle: usize, query: impl FnOnce(&Comm) -> Status<T>) -> Status<T> {
    query(&*find(handle)?).map_err(|error| if is_legacy() { failure(NOT_FOUND, error.text) } else { error })
}

fn layer(comm: &Comm, number: u32) -> Status<&Layer> {
    let found = graph(comm).iter().find(|layer| layer.number == number);
    found.ok_or_else(|| failure(PARA, format!("this rank is in no layer {number}")))
}

fn knows_instances() -> Status {
    require!(is_950() || MACHINE.release >= 902, NOT_SUPPORT, "before 9.2 only the 950 has this call");
    Ok(())
}

/// On the 950 a rank is in one instance of each layer, whose id is 0.
fn check_instance(id: u32) -> Status {
    require!(id == 0, PARA, "this rank is in no instance {id}");
    Ok(())
}

fn own<'a>(comm: &Comm, layer: &'a Layer) -> &'a [u32] {
    layer.around(comm.member.rank as u32)
}

/// The 950 has one vector for each function, and the others one for each answer.
fn lend(comm: &Comm, answer: u32, items: &[u32]) -> (usize, usize) {
    let mut lists = lock(&comm.graph.lists);
    let list = lists.entry((status::current_call(), if is_950() { 0 } else { answer })).or_default();
    (if is_950() { list.refill(items) } else { list.fill_once(items) }, items.len())
}

fn own_endpoints(comm: &Comm, number: u32, instance: u32) -> Status<Vec<EndpointDesc>> {
    knows_instances()?;
    let found = layer(comm, number);
    if !is_950() {
        return Ok(servers::endpoints_towards(comm, found?, instance));
    }
    let found = if is_legacy() { found.ok() } else { Some(found?) }.filter(|_| instance == 0);
    Ok(found
        .iter()
        .flat_map(|it| levels::endpoints(comm, it, comm.member.rank as u32))
        .map(|it| it.0)
        .collect())
}

/// The bandwidth coefficient, the die and the location.
fn attributes(comm: &Comm, rank: u32, given: &EndpointDesc) -> Status<[u32; 3]> {
    knows_instances()?;
    let unknown = || failure(NOT_FOUND, format!("rank {rank} has no such endpoint"));
    if !is_950() {
        let means = |it: &EndpointDesc| {
            it.is(given) || (it.protocol, it.address.kind, given.address.kind) == (given.protocol, ID, ID)
        };
        let found = super::endpoints(comm, rank).into_iter().find(means).ok_or_else(unknown)?;
        return Ok([1, found.place[1], found.location as u32]);
    }
    require!((rank as usize) < comm.member.size, PTR, "there is no rank {rank}");
    let mut all = graph(comm).iter().flat_map(|layer| levels::endpoints(comm, layer, rank));
    let (_, found) = all.find(|(known, _)| levels::means(given, known)).ok_or_else(unknown)?;
    // This location is of an inner type, which is the reverse of `EndpointLocType`.
    Ok([found.ports, found.die, (!found.is_host).into()])
}

api! {
    fn HcclGetHeterogMode(handle: usize, mode: Out<i32>) {
        const HOMOGENEOUS: i32 = 0;
        find(handle)?;
        pointer(mode)?.write(HOMOGENEOUS);
        Ok(())
    }

    fn HcclRankGraphGetLayers(handle: usize, list: Out<usize>, length: Out<u32>) {
        let write = outputs(list, length)?;
        ask(handle, |comm| Ok(lend(comm, 0, &Vec::from_iter(graph(comm).iter().map(|it| it.number))))).map(write)
    }

    fn HcclRankGraphGetRanksByLayer(handle: usize, number: u32, list: Out<usize>, length: Out<u32>) {
        let write = outputs(list, length)?;
        ask(handle, |comm| Ok(lend(comm, number, own(comm, layer(comm, number)?)))).map(write)
    }

    fn HcclRankGraphGetRankSizeByLayer(handle: usize, number: u32, size: Out<u32>) {
        pointer(size)?.write(ask(handle, |comm| Ok(own(comm, layer(comm, number)?).len() as u32))?);
        Ok(())
    }

    fn HcclRankGraphGetTopoTypeByLayer(handle: usize, number: u32, kind: Out<i32>) {
        pointer(kind)?.write(ask(handle, |comm| Ok(layer(comm, number)?.kind))?);
        Ok(())
    }

    fn HcclRankGraphGetInstSizeListByLayer(handle: usize, number: u32, list: Out<usize>, length: Out<u32>) {
        let write = outputs(list, length)?;
        let sizes = |layer: &Layer| Vec::from_iter(layer.instances.iter().map(|ranks| ranks.len() as u32));
        ask(handle, |comm| Ok(lend(comm, number, &sizes(layer(comm, number)?)))).map(write)
    }

    fn HcclRankGraphGetLinks(handle: usize, number: u32, from: u32, to: u32, list: Out<usize>, length: Out<u32>) {
        let write = outputs(list, length)?;
        let lend = |comm: &Comm| {
            let allows_self = if is_950() { is_legacy() } else { MACHINE.release >= 900 };
            require!(from != to || allows_self, PARA, "both ranks are {from}");
            if is_950() {
                layer(comm, number)?;
            } else {
                require!((from.max(to) as usize) < comm.member.size, PARA, "there is no rank {}", from.max(to));
                require!(number <= 2, PARA, "this chip has no layer {number}");
            }
            let (links, mut lent) = (links_in(comm, number, from, to), lock(&comm.graph.links));
            let lent = lent.entry(if is_950() { [0; 3] } else { [number, from, to] }).or_default();
            Ok((if is_950() { lent.refill(&links) } else { lent.fill_once(&links) }, links.len()))
        };
        ask(handle, lend).map(write)
    }

    fn HcclRankGraphGetTopoInstsByLayer(handle: usize, number: u32, list: Out<usize>, length: Out<u32>) {
        /// Off the 950 all communicators share it.
        static IDS: Mutex<Lent<u32>> = Mutex::new(Lent::new());
        let write = outputs(list, length)?;
        let lend = |comm: &Comm| {
            knows_instances()?;
            let ids = Vec::from_iter(0..layer(comm, number)?.instances.len() as u32);
            Ok(if is_950() { lend(comm, 0, &[0]) } else { (lock(&IDS).refill(&ids), ids.len()) })
        };
        ask(handle, lend).map(write)
    }

    fn HcclRankGraphGetTopoType(handle: usize, number: u32, instance: u32, kind: Out<i32>) {
        let find = |comm: &Comm| {
            knows_instances()?;
            let kind = layer(comm, number)?.kind;
            if is_950() { check_instance(instance).map(|()| if number == 0 { MESH } else { CLOS }) } else { Ok(kind) }
        };
        pointer(kind)?.write(ask(handle, find)?);
        Ok(())
    }

    fn HcclRankGraphGetRanksByTopoInst(handle: usize, number: u32, instance: u32, list: Out<usize>, length: Out<u32>) {
        let write = outputs(list, length)?;
        let lend = |comm: &Comm| {
            knows_instances()?;
            let layer = layer(comm, number)?;
            let mut ranks = own(comm, layer).to_vec();
            if is_950() {
                return check_instance(instance).map(|()| lend(comm, 0, &ranks));
            }
            require!(MACHINE.soc == Soc::A2, NOT_SUPPORT, "the A3 does not list an instance's ranks");
            let named = layer.instances.get(instance as usize);
            let length = named.ok_or_else(|| failure(PARA, format!("there is no instance {instance}")))?.len();
            if length > ranks.len() {
                misuse(PARA, format!("the list has this rank's {} ranks, and instance {instance}'s length of {length}", ranks.len()));
            }
            ranks.resize(comm.member.size, !0);
            Ok((lend(comm, number, &ranks).0, length))
        };
        ask(handle, lend).map(write)
    }

    fn HcclRankGraphGetEndpointNum(handle: usize, number: u32, instance: u32, count: Out<u32>) {
        pointer(count)?.write(ask(handle, |comm| own_endpoints(comm, number, instance))?.len() as u32);
        Ok(())
    }

    fn HcclRankGraphGetEndpointDesc(handle: usize, number: u32, instance: u32, count: Option<&mut u32>, list: *mut EndpointDesc) {
        let count = pointer(count.filter(|_| !list.is_null()))?;
        ask(handle, |comm| {
            let endpoints = own_endpoints(comm, number, instance)?;
            // Before 9.2 the rest of each, from the device on, is left as it was.
            let bytes = if MACHINE.release < 902 { std::mem::offset_of!(EndpointDesc, place) } else { size_of::<EndpointDesc>() };
            for (index, endpoint) in endpoints.iter().enumerate().take(*count as usize) {
                // SAFETY: the interface takes an array of `count`.
                unsafe { list.add(index).cast::<u8>().copy_from(std::ptr::from_ref(endpoint).cast(), bytes) };
            }
            require!(endpoints.len() <= *count as usize, PARA, "{} endpoints do not fit in {count}", endpoints.len());
            *count = endpoints.len() as u32;
            Ok(())
        })
    }

    fn HcclRankGraphGetEndpointInfo(
        handle: usize, rank: u32, endpoint: Option<&EndpointDesc>, which: u32, length: u32, info: *mut u32,
    ) {
        let endpoint = pointer(endpoint.filter(|_| !info.is_null()))?;
        ask(handle, |comm| {
            let value = attributes(comm, rank, endpoint)?.get(which as usize).copied().filter(|_| length == 4);
            let value = value.ok_or_else(|| failure(PARA, format!("there is no attribute {which} of {length} bytes")))?;
            // SAFETY: the interface takes `length` bytes.
            unsafe { info.write_unaligned(value) };
            Ok(())
        })
    }
}
