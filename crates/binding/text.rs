//! A file's text on its way to JS.

use std::sync::Arc;

use encoding_rs::{Encoding, mem};
use hashline_core::Document;
use napi::{
    Either, Env, JsStringLatin1, JsStringUtf16, Result, ValueType,
    bindgen_prelude::{AsyncTask, ToNapiValue, TypeName},
    sys,
};

use crate::job::{Job, spawn};

/// Up to here, converting at once costs the event loop less than a trip to the thread pool would.
const SMALL_BYTES: usize = 64 << 10;

/// Text in one of V8's own two forms, so that V8 takes it over without a copy.
pub enum Units {
    Latin1(Vec<u8>),
    Utf16(Vec<u16>),
}

pub type Text = Either<Option<String>, AsyncTask<Job<Option<Units>>>>;

/// `None` if the bytes are not UTF-8.
pub fn of(document: Arc<Document>) -> Text {
    if document.bytes().len() <= SMALL_BYTES {
        return Either::A(str::from_utf8(document.bytes()).ok().map(Into::into));
    }
    Either::B(spawn(move || Ok(Units::of(document.bytes()))))
}

impl Units {
    fn of(bytes: &[u8]) -> Option<Self> {
        if Encoding::ascii_valid_up_to(bytes) == bytes.len() {
            return Some(Self::Latin1(bytes.into()));
        }
        let mut units = vec![0; bytes.len()];
        let len = mem::convert_utf8_to_utf16_without_replacement(bytes, &mut units)?;
        units.truncate(len);
        Some(Self::Utf16(units))
    }
}

impl TypeName for Units {
    fn type_name() -> &'static str {
        "String"
    }

    fn value_type() -> ValueType {
        ValueType::String
    }
}

#[expect(unsafe_code, reason = "the trait's method is unsafe; it only passes on the environment that it is given")]
impl ToNapiValue for Units {
    unsafe fn to_napi_value(raw: sys::napi_env, units: Self) -> Result<sys::napi_value> {
        let env = Env::from_raw(raw);
        let string = match units {
            Self::Latin1(units) => JsStringLatin1::from_data(&env, units)?.into_value(),
            Self::Utf16(units) => JsStringUtf16::from_data(&env, units)?.into_value(),
        };
        Ok(napi::JsValue::raw(&string))
    }
}
