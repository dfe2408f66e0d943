//! `parlour dobado lsp`: reads and writes the messages of the Language Server Protocol.

mod open_file;
mod protocol;
mod server;
mod transport;

use std::io;

use anyhow::{Context, Result, ensure};

use self::server::{Fault, Phase, Server};
use self::transport::{Incoming, MAX_MIB};

/// Be a language server for an editor, on standard input and output
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Example:\n  Give your editor this command for files named *.script:\n  parlour dobado lsp"
)]
pub(crate) struct Args {
    /// Changes nothing; some editors always pass it
    #[arg(long)]
    stdio: bool,
}

impl Args {
    pub(super) fn run(self) -> Result<()> {
        let mut input = io::stdin().lock();
        let mut output = io::stdout().lock();
        let mut server = Server::default();
        loop {
            let incoming =
                transport::read(&mut input).context("cannot read a message from the editor")?;
            let reply = match incoming {
                Incoming::End => return Ok(()),
                Incoming::Body(bytes) => server.handle(&bytes),
                Incoming::NoLength => Some(Fault::Parse.reply("the header has no Content-Length")),
                Incoming::TooLong => {
                    let cause = format!("the message is past the limit of {MAX_MIB} MiB");
                    Some(Fault::InvalidRequest.reply(&cause))
                }
            };
            if let Some(reply) = reply {
                transport::write(&mut output, reply)?;
            }
            if let Phase::Exited { was_shut_down } = server.phase {
                ensure!(was_shut_down, "`exit` came before `shutdown`");
                return Ok(());
            }
        }
    }
}
