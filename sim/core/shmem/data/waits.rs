//! The host's waits and tests, for each type.

use super::Launcher;
use super::question::Answer::{All, Any, Several};
use super::question::{Bytes, Element, INT32, Question, element};
use super::signal::NE;
use std::ffi::c_char;

/// The calls that answer with indices. `$any` and `$some` name how the forms with one value ask.
macro_rules! searches {
    ([$($verb:literal)+], $waits:literal, $ty:ty, $any:ident, $some:ident) => {
        exports! {
            fn [$($verb)+ "_any"](words: usize, count: usize, mask: usize, cmp: i32, value: $ty, out: usize) {
                let question =
                    Question::uniform(element!($ty), words, count, mask, cmp, &value.to_ne_bytes());
                // SAFETY: the vendor's call stores there too.
                unsafe { question.$any(Any(out), $waits) }
            }

            fn [$($verb)+ "_some"](
                words: usize, count: usize, indices: usize, mask: usize, cmp: i32, value: $ty, out: usize,
            ) {
                let question =
                    Question::uniform(element!($ty), words, count, mask, cmp, &value.to_ne_bytes());
                // SAFETY: the vendor's call stores there too.
                unsafe { question.$some(Several(out, indices), $waits) }
            }

            fn [$($verb)+ "_any_vector"](
                words: usize, count: usize, mask: usize, cmp: i32, values: usize, out: usize,
            ) {
                let question = Question::vector(element!($ty), words, count, mask, cmp, values);
                // SAFETY: the vendor's call stores there too.
                unsafe { question.ask(Any(out), $waits) }
            }

            fn [$($verb)+ "_some_vector"](
                words: usize, count: usize, indices: usize, mask: usize, cmp: i32, values: usize, out: usize,
            ) {
                let question = Question::vector(element!($ty), words, count, mask, cmp, values);
                // SAFETY: the vendor's call stores there too.
                unsafe { question.ask(Several(out, indices), $waits) }
            }
        }
    };
}

macro_rules! typed {
    ($($name:literal $ty:ty),*) => {$(
        searches!([$name "_wait_until"], true, $ty, ask, ask_unless_null);
        searches!([$name "_test"], false, $ty, ask_unless_null, ask);
        exports! {
            fn [$name "_wait"](word: usize, value: $ty) {
                Question::single(element!($ty), word, NE, &value.to_ne_bytes()).wait()
            }

            fn [$name "_wait_until"](word: usize, cmp: i32, value: $ty) {
                Question::single(element!($ty), word, cmp, &value.to_ne_bytes()).wait()
            }

            fn [$name "_wait_until_all"](words: usize, count: usize, mask: usize, cmp: i32, value: $ty) {
                Question::uniform(element!($ty), words, count, mask, cmp, &value.to_ne_bytes()).wait()
            }

            fn [$name "_wait_until_all_vector"](
                words: usize, count: usize, mask: usize, cmp: i32, values: usize,
            ) {
                Question::vector(element!($ty), words, count, mask, cmp, values).wait()
            }

            fn [$name "_test"](word: usize, cmp: i32, value: $ty, out: usize) {
                let question = Question::single(element!($ty), word, cmp, &value.to_ne_bytes());
                // SAFETY: the vendor's call stores there too.
                unsafe { question.ask_unless_null(All(out), false) }
            }

            fn [$name "_test_all_vector"](
                words: usize, count: usize, mask: usize, cmp: i32, values: usize, out: usize,
            ) {
                let question = Question::vector(element!($ty), words, count, mask, cmp, values);
                // SAFETY: the vendor's call stores there too.
                unsafe { question.ask(All(out), false) }
            }
        }
    )*};
}

typed!("_float" f32, "_char" c_char);
typed!("_int8" i8, "_int16" i16, "_int32" i32, "_int64" i64);
typed!("_uint8" u8, "_uint16" u16, "_uint32" u32, "_uint64" u64);

exports! {
    fn ["_signal_wait_until"](word: usize, cmp: i32, value: i32) {
        Question::single(INT32, word, cmp, &value.to_ne_bytes()).wait()
    }

    fn ["x_signal_wait_until_on_stream"](word: usize, cmp: i32, value: i32, stream: usize) {
        Question::single(INT32, word, cmp, &value.to_ne_bytes()).wait_on(Launcher::or_library(stream)?)
    }
}
