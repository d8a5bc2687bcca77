//! A request to the engine, and the table of which reply each action gets.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::*;
use crate::dialect::Dialect;
use crate::message::Language;

#[derive(Debug, Clone, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Request {
    pub dialect: Dialect,
    pub language: Language,
    /// The exercise that it is about, if any.
    #[cfg_attr(test, ts(optional = nullable))]
    pub bundle: Option<Bundle>,
    pub action: AnyAction,
    /// Names the grids of the reply: it is the `ticket` of each one's handle.
    #[serde(default)]
    #[cfg_attr(test, ts(as = "Option<u32>", optional))]
    pub ticket: u32,
}

/// Something that the engine can be asked to do.
pub trait Action: Into<AnyAction> {
    type Reply: Serialize + DeserializeOwned + 'static;

    /// Reads the JSON with which the engine answered this action.
    fn read_reply(json: &str) -> serde_json::Result<Result<Self::Reply, ErrorReport>> {
        serde_json::from_str(json)
    }
}

/// Makes an [`Action`] of each row, and an enum of them all. The small engine only hands over those
/// under `whole`, so it is built without the code that would read them.
macro_rules! actions {
    (
        any { $($action:ident -> $reply:ty,)* }
        whole { $($whole:ident -> $whole_reply:ty,)* }
    ) => {
        /// An action as it travels in a request.
        #[derive(Debug, Clone, PartialEq, Deserialize, Serialize)]
        #[cfg_attr(test, derive(ts_rs::TS))]
        pub enum AnyAction {
            $($action($action),)*
            $(
                #[cfg(any(feature = "whole", not(feature = "wasm")))]
                $whole($whole),
                #[cfg(all(feature = "wasm", not(feature = "whole")))]
                #[serde(skip_serializing)]
                $whole(serde::de::IgnoredAny),
            )*
        }

        $(action!($action -> $reply);)*
        $(
            #[cfg(any(feature = "whole", not(feature = "wasm")))]
            action!($whole -> $whole_reply);
        )*

        /// The reply to each action, by the action's name.
        #[cfg(test)]
        #[derive(ts_rs::TS)]
        #[allow(non_snake_case, dead_code, reason = "only its TypeScript form is used")]
        pub(super) struct Replies {
            $($action: $reply,)*
            $($whole: $whole_reply,)*
        }
    };
}

macro_rules! action {
    ($action:ident -> $reply:ty) => {
        impl Action for $action {
            type Reply = $reply;
        }

        impl From<$action> for AnyAction {
            fn from(action: $action) -> Self {
                Self::$action(action)
            }
        }
    };
}

actions! {
    any {
        WorkspaceAction -> WorkspaceView,
        Check -> Judgement,
        GridPage -> Option<Grid>,
        GridCsv -> Option<String>,
        CompareTypes -> Vec<ComparedType>,
        RunBlocks -> BlocksRun,
        RunTextBlock -> WorkspaceView,
    }
    whole {
        PreviewCsv -> Preview,
        BuildDimension -> BuiltDimension,
        RenderLesson -> Page,
        OutlineLesson -> Outline,
        PublishCourse -> Files,
        VerifyLesson -> Verification,
        PackLessons -> Packed,
        LinkLesson -> Packed,
        ReadLink -> Bundle,
        OpenLessons -> OpenedLessons,
        Review -> Reviewed,
        ReviewStep -> ReviewRun,
        MakeLesson -> MadeLesson,
        Audit -> Audited,
        ListTables -> Vec<String>,
        OpenHandIns -> Vec<HandIn>,
        MakeGradebook -> Gradebook,
        GradeAnswer -> Grade,
    }
}

/// What an engine gives for a request.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Response {
    Answered {
        /// The JSON of `{ "Ok": reply }` or `{ "Err": error report }`. It is text because the
        /// worker hands it on unread.
        reply: String,
        /// The new workspace, if the request made one.
        workspace: Option<String>,
    },
    /// The request needs something that the small engine was built without.
    NeedsWholeEngine,
}
