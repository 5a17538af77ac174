//! A function as the headers declare it, which is on one line.

pub struct Declaration<'a> {
    /// Its type in C.
    pub result: &'a str,
    pub name: &'a str,
    pub parameters: &'a str,
}

/// What a function's result can say.
pub enum Returns {
    AclStatus,
    AclnnStatus,
    HcclStatus,
    /// A status with no type of its own, or an answer.
    Integer,
    /// What one of SHMEM's `…_g` calls has read.
    Element,
    Pointer,
    /// A pointer under another name.
    Handle,
    Nothing,
    Other,
}

/// `libhcomm.so` exports it since 9.0, and no header declares it.
pub const UNDECLARED: Declaration<'_> = Declaration {
    result: "HcommResult",
    name: "HcommChannelGetNotifyNum",
    parameters: "ChannelHandle channel, uint32_t *count",
};

/// Splits the last word off.
fn last_word(text: &str) -> (&str, &str) {
    text.split_at(text.trim_end_matches(|c: char| c.is_alphanumeric() || c == '_').len())
}

/// Whether a line of a header starts to declare a function or a variable.
pub fn is_start(line: &str) -> bool {
    line.starts_with(char::is_alphabetic) && !line.starts_with("typedef")
}

impl<'a> Declaration<'a> {
    /// `None` if the line holds something else.
    pub fn parse(line: &'a str) -> Option<Self> {
        let (head, parameters) = line.strip_suffix(");").filter(|line| is_start(line))?.split_once('(')?;
        let (result, name) = last_word(head);
        Some(Self { result: result.trim(), name, parameters })
    }

    /// The parameters' names, as a call lists them.
    pub fn arguments(&self) -> String {
        let names: Vec<_> = match self.parameters.split_once("(*") {
            // A function pointer is only ever the sole parameter.
            Some((_, rest)) => rest.split(')').take(1).collect(),
            None => self.parameters.split(',').map(|parameter| last_word(parameter).1).collect(),
        };
        Vec::from_iter(names.into_iter().filter(|name| !["", "void"].contains(name))).join(", ")
    }

    pub fn is_of_shmem(&self) -> bool {
        self.name.starts_with("aclshmem")
    }

    pub fn returns(&self) -> Returns {
        match self.result {
            "aclError" => Returns::AclStatus,
            "aclnnStatus" => Returns::AclnnStatus,
            "HcclResult" | "HcommResult" => Returns::HcclStatus,
            _ if self.is_of_shmem() && self.name.ends_with("_g") => Returns::Element,
            "int" | "int32_t" => Returns::Integer,
            "aclrtBinary" | "aclrtAllocatorDesc" => Returns::Handle,
            "void" => Returns::Nothing,
            result if result.ends_with('*') => Returns::Pointer,
            _ => Returns::Other,
        }
    }
}
