//! Shows how a job's ranks are connected, as a tree or as a Graphviz graph.
//!
//! HCCL tells a rank only of its own instance in each layer, so the ranks pool what they see.
//!
//! `cargo ascend sim --servers 2 --devices 4 -- cargo ascend run -n 8 -p examples --example topology -- --dot | dot -Tsvg`

use clap::Parser;
use hccl::topology::Instance;
use hccl::{Comm, Error, ErrorKind, Result, World};
use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};

/// Prints the layers of the job's network with their ranks, cards and links, and checks that all ranks agree on them
#[derive(Parser)]
struct Options {
    /// Print a graph for Graphviz's `dot` instead of a tree
    #[arg(long)]
    dot: bool,
}

/// What a rank sees: its card, its layers, and by layer and protocol the ranks that it has links to.
type View = (usize, Vec<LayerView>, BTreeMap<u32, BTreeMap<String, BTreeSet<usize>>>);
/// The number, the kind, the ranks of its instance, the sizes of all instances, and an Ascend 950's finer instances.
type LayerView = (u32, String, Vec<usize>, Vec<usize>, Vec<String>);

fn look(comm: &Comm) -> Result<View> {
    let mut view = (comm.device().physical_id()?.get() as usize, Vec::new(), BTreeMap::new());
    for layer in comm.topology()?.layers() {
        let describe = |instance: &Instance| {
            let (kind, ports) = (instance.kind(), counted(instance.interfaces().len(), "port"));
            format!(
                "instance {}: {kind} of {}, {ports} a rank",
                instance.id(),
                listed("rank", instance.ranks())
            )
        };
        let finer = layer.instances().unwrap_or_default().iter().map(describe).collect();
        let (ranks, sizes) = (layer.ranks().to_vec(), layer.instance_sizes().to_vec());
        view.1.push((layer.number(), layer.kind().to_string(), ranks, sizes, finer));
    }
    for peer in 0..comm.size() {
        for link in comm.links(comm.rank(), peer)? {
            let protocols: &mut BTreeMap<_, BTreeSet<_>> = view.2.entry(link.layer()).or_default();
            protocols.entry(link.protocol().to_string()).or_default().insert(peer);
        }
    }
    Ok(view)
}

fn wrong(problem: impl ToString) -> Error {
    Error::new(ErrorKind::Other, problem.to_string())
}

/// Every rank's view. They travel as JSON, padded to one length.
fn pool(world: &World, mine: &View) -> Result<Vec<View>> {
    let mut text = serde_json::to_vec(mine).map_err(wrong)?;
    text.resize(world.all_gather(&[text.len()])?.into_iter().fold(0, usize::max), b' ');
    world
        .all_gather(&text)?
        .chunks(text.len())
        .map(|text| serde_json::from_slice(text).map_err(wrong))
        .collect()
}

/// An instance of a layer.
#[derive(Default)]
struct Group {
    layer: u32,
    kind: String,
    /// Those that say that they are in it.
    ranks: Vec<usize>,
    finer: BTreeSet<String>,
    /// The linked pairs of each protocol, lower rank first.
    pairs: BTreeMap<String, Vec<(usize, usize)>>,
}

struct Job {
    cards: Vec<usize>,
    /// Lowest layer first.
    groups: Vec<Group>,
}

impl Job {
    /// Checks that each layer's instances partition its ranks, and that links are symmetric.
    fn new(views: &[View]) -> Result<Self> {
        let mut groups = BTreeMap::<_, Group>::new();
        for (rank, (_, layers, _)) in views.iter().enumerate() {
            for (layer, kind, ranks, _, finer) in layers {
                let group = groups.entry((*layer, ranks)).or_default();
                (group.layer, group.kind) = (*layer, kind.clone());
                group.ranks.push(rank);
                group.finer.extend(finer.iter().cloned());
            }
        }
        if let Some(((layer, ranks), group)) =
            groups.iter().find(|((_, ranks), group)| **ranks != group.ranks)
        {
            return Err(wrong(format!("layer {layer}: ranks {:?} see the instance {ranks:?}", group.ranks)));
        }
        let mut groups = Vec::from_iter(groups.into_values());
        for (rank, (_, layers, links)) in views.iter().enumerate() {
            for (layer, _, _, sizes, _) in layers {
                let found =
                    groups.iter().filter(|group| group.layer == *layer).map(|group| group.ranks.len());
                let (mut found, mut told) = (Vec::from_iter(found), sizes.clone());
                found.sort();
                told.sort();
                if found != told {
                    return Err(wrong(format!(
                        "layer {layer}: rank {rank} has the sizes {told:?}, not {found:?}"
                    )));
                }
            }
            for (layer, protocol, peer) in links.iter().flat_map(|(layer, protocols)| {
                protocols
                    .iter()
                    .flat_map(move |(name, peers)| peers.iter().map(move |peer| (layer, name, *peer)))
            }) {
                let back = views[peer].2.get(layer).and_then(|protocols| protocols.get(protocol));
                if !back.is_some_and(|peers| peers.contains(&rank)) {
                    return Err(wrong(format!(
                        "layer {layer}: {protocol} leads from {rank} to {peer}, not back"
                    )));
                }
                // A lone A2 server can have links above its only layer.
                let home =
                    groups.iter_mut().rfind(|group| group.layer <= *layer && group.ranks.contains(&rank));
                let Some(home) = home.filter(|group| group.ranks.contains(&peer)) else {
                    return Err(wrong(format!(
                        "layer {layer}: the link from {rank} to {peer} leaves its instance"
                    )));
                };
                home.pairs.entry(protocol.clone()).or_default().extend((rank < peer).then_some((rank, peer)));
            }
        }
        Ok(Self { cards: views.iter().map(|view| view.0).collect(), groups })
    }

    /// The groups whose nearest enclosing group is `parent`, by index.
    fn children(&self, parent: Option<usize>) -> Vec<usize> {
        let parent_of = |child: &Group| {
            let holds = |group: &Group| child.ranks.iter().all(|rank| group.ranks.contains(rank));
            self.groups.iter().position(|group| group.layer > child.layer && holds(group))
        };
        (0..self.groups.len()).filter(|index| parent_of(&self.groups[*index]) == parent).collect()
    }

    fn tree(&self, parent: Option<usize>, indent: &str, out: &mut impl Write) -> io::Result<()> {
        let children = self.children(parent);
        for index in &children {
            let (group, is_last) = (&self.groups[*index], Some(index) == children.last());
            let (branch, below) = if is_last { ("└─", "   ") } else { ("├─", "│  ") };
            write!(
                out,
                "{indent}{branch} layer {}: {} of {}",
                group.layer,
                group.kind,
                listed("rank", &group.ranks)
            )?;
            let is_leaf = self.children(Some(*index)).is_empty();
            if is_leaf {
                let cards = Vec::from_iter(group.ranks.iter().map(|rank| self.cards[*rank]));
                write!(out, " on {}", listed("card", &cards))?;
            }
            for (protocol, pairs) in &group.pairs {
                write!(out, "; {protocol} links {}", counted(pairs.len(), "pair"))?;
            }
            writeln!(out)?;
            for finer in &group.finer {
                writeln!(out, "{indent}{below}{}{finer}", if is_leaf { "   " } else { "│  " })?;
            }
            self.tree(Some(*index), &format!("{indent}{below}"), out)?;
        }
        Ok(())
    }

    /// A group is a box. An edge for each pair would be a thicket, so a hub in the box stands for its links. Only a
    /// protocol that pairs ranks off, as SIO does, gets edges of its own.
    fn dot(&self, index: usize, out: &mut impl Write) -> io::Result<()> {
        let (group, children) = (&self.groups[index], self.children(Some(index)));
        writeln!(out, "subgraph cluster_{index} {{\nlabel=\"layer {}\"", group.layer)?;
        let mut label = group.kind.clone();
        for (protocol, pairs) in &group.pairs {
            label += &format!("\\n{protocol}: {}", counted(pairs.len(), "pair"));
            if children.is_empty() && 2 * pairs.len() <= group.ranks.len() {
                for (a, b) in pairs {
                    writeln!(
                        out,
                        "{{rank=same; rank{a} -- rank{b} [label=\"{protocol}\", color=firebrick]}}"
                    )?;
                }
            }
        }
        writeln!(out, "hub{index} [label=\"{label}\", shape=ellipse, fillcolor=lightyellow]")?;
        for rank in group.ranks.iter().filter(|_| children.is_empty()) {
            writeln!(out, "rank{rank} [label=\"rank {rank}\\ncard {}\"]", self.cards[*rank])?;
            writeln!(out, "hub{index} -- rank{rank}:n")?;
        }
        for child in children {
            self.dot(child, out)?;
            writeln!(out, "hub{index} -- hub{child} [lhead=cluster_{child}, minlen=2]")?;
        }
        writeln!(out, "}}")
    }

    fn print(&self, title: &str, as_dot: bool, out: &mut impl Write) -> io::Result<()> {
        if !as_dot {
            writeln!(out, "{title}")?;
            self.tree(None, "", out)?;
            return writeln!(
                out,
                "topology: instances partition the ranks, and links are symmetric: verified"
            );
        }
        writeln!(
            out,
            "graph topology {{\nlabel={title:?}; labelloc=t; labeljust=l; compound=true; nodesep=0.1"
        )?;
        writeln!(out, "node [shape=box, style=filled, fillcolor=lightblue, margin=0.05]")?;
        self.children(None).into_iter().try_for_each(|root| self.dot(root, out))?;
        writeln!(out, "}}")
    }
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Such as "ranks 0-3, 8".
fn listed(noun: &str, numbers: &[usize]) -> String {
    let runs = numbers.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    });
    format!("{noun}{} {}", if numbers.len() == 1 { "" } else { "s" }, Vec::from_iter(runs).join(", "))
}

fn main() -> Result<()> {
    if World::is_scheduler() {
        return Ok(()); // msrun starts one process that is no rank.
    }
    let options = Options::parse();
    let world = World::from_env()?;
    let device = world.device()?;
    let comm = Comm::new(&world, &device)?;

    let views = pool(&world, &look(&comm)?)?;
    if world.rank() > 0 {
        return Ok(());
    }
    let title = format!(
        "{} with {}; rank 0 has an {}",
        counted(comm.size(), "rank"),
        comm.chip_mix()?,
        device.name()
    );
    match Job::new(&views)?.print(&title, options.dot, &mut io::stdout().lock()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(wrong(format!("cannot print: {error}")))
        }
        _ => Ok(()),
    }
}
