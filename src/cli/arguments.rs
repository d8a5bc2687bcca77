//! Reading the command line, in the same way wherever the command runs.

use std::ffi::OsString;

use clap::builder::{PathBufValueParser, TypedValueParser, ValueParser};
use clap::{Arg, Parser};

use super::system;

pub fn parse<Call: Parser>() -> Result<Call, clap::Error> {
    let mut command =
        Call::command().mut_subcommands(|subcommand| subcommand.mut_args(with_system_paths));

    let words = [vec![OsString::from("scd")], system::arguments()].concat();
    let matches = command.try_get_matches_from_mut(words)?;
    Call::from_arg_matches(&matches).map_err(|error| error.format(&mut command))
}

fn with_system_paths(argument: Arg) -> Arg {
    if argument.get_value_parser().type_id() != ValueParser::path_buf().type_id() {
        return argument;
    }
    argument.value_parser(PathBufValueParser::new().map(system::path_from_user))
}
