//! What the library keeps in globals, for each instance. Much of it outlives finalize.

use super::log::logged;
use super::meeting::Meeting;
use super::tls::Tls;
use super::{INNER_ERROR, MASTER, Staging, State, exports, release};
use crate::lock;
use crate::status::Status;
use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock, Mutex};

pub struct Instance {
    /// `aclshmem_instance_ctx`.
    context: Box<[u64; 2]>,
    pub my_pe: i32,
    pub n_pes: i32,
    pub heap_base: usize,
    pub heap_size: usize,
    /// Init only ever adds bits.
    pub topo_list: Vec<u8>,
    pub is_created: bool,
    pub staging: Arc<Mutex<[Staging; 4]>>,
    pub tls: Tls,
    /// A failed init leaves it.
    pub meeting: Option<Arc<Meeting>>,
    pub state: Option<Arc<State>>,
}

impl Instance {
    fn new(id: u64) -> Self {
        let at = |kib: u64, size| Staging { offset: kib << 10, size, sync_id: 0 };
        let roce = if release() == MASTER { 128 } else { 64 };
        Self {
            context: Box::new([id, 0]),
            my_pe: -1,
            n_pes: -1,
            heap_base: 0,
            heap_size: usize::MAX,
            topo_list: Vec::new(),
            is_created: false,
            staging: Arc::new(Mutex::new([at(0, 16 << 10), at(190, roce), at(191, 64), at(189, 128)])),
            tls: Tls::default(),
            meeting: None,
            state: None,
        }
    }

    pub fn id(&self) -> u64 {
        self.context[0]
    }
}

struct Instances {
    current: Instance,
    others: BTreeMap<u64, Instance>,
}

static INSTANCES: LazyLock<Mutex<Instances>> =
    LazyLock::new(|| Mutex::new(Instances { current: Instance::new(0), others: BTreeMap::new() }));

/// Held through init, finalize and a change of instance.
pub static TURN: Mutex<()> = Mutex::new(());

/// Looks at the current instance. `look` must neither wait nor log.
pub fn read<T>(look: impl FnOnce(&Instance) -> T) -> T {
    look(&lock(&INSTANCES).current)
}

/// The same for a change, which the exported variables then show.
pub fn change<T>(change: impl FnOnce(&mut Instance) -> T) -> T {
    let current = &mut lock(&INSTANCES).current;
    current.topo_list = exports::topo_list();
    let result = change(current);
    exports::publish(current);
    result
}

pub fn exists(id: u64) -> bool {
    let all = lock(&INSTANCES);
    all.current.id() == id || all.others.contains_key(&id)
}

/// An instance as kernels find it, whether or not it is current.
pub fn state_of(id: u64) -> Option<Arc<State>> {
    let all = lock(&INSTANCES);
    if all.current.id() == id { &all.current } else { all.others.get(&id)? }.state.clone()
}

/// Whether any instance is between init and finalize.
pub fn is_any_live() -> bool {
    let all = lock(&INSTANCES);
    all.others.values().chain([&all.current]).any(|instance| instance.state.is_some())
}

pub fn create(id: u64) {
    lock(&INSTANCES).others.insert(id, Instance::new(id));
}

pub fn select(id: u64) -> Status {
    let all = &mut *lock(&INSTANCES);
    if let Some(next) = all.others.remove(&id) {
        let last = std::mem::replace(&mut all.current, next);
        all.others.insert(last.id(), last);
        exports::publish(&all.current);
    }
    require!(all.current.id() == id, INNER_ERROR, "there is no instance {id}");
    Ok(())
}

/// Instance 0 becomes current, and is never destroyed.
pub fn destroy(id: u64) -> Status {
    select(0)?;
    let removed = lock(&INSTANCES).others.remove(&id);
    drop(removed);
    Ok(())
}

logged! {
    fn aclshmem_my_pe() -> i32 {
        Ok(read(|instance| instance.my_pe))
    }

    fn aclshmem_n_pes() -> i32 {
        Ok(read(|instance| instance.n_pes))
    }

    fn aclshmemx_init_status() -> i32 {
        Ok(read(|instance| i32::from(instance.is_created) + i32::from(instance.state.is_some())))
    }

    fn aclshmemx_instance_ctx_get() -> usize {
        let _turn = lock(&TURN);
        Ok(read(|instance| instance.context.as_ptr() as usize))
    }

    fn aclshmemx_instance_ctx_set(id: u64) -> i32 {
        let _turn = lock(&TURN);
        select(id).map(|()| 0)
    }
}
