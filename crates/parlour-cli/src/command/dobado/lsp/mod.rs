//! `parlour dobado lsp`: reads and writes the messages of the Language Server Protocol.

mod protocol;
mod server;

use std::io::{self, BufRead, ErrorKind};

use anyhow::{Context, Result, ensure};
use lsp_server::Message;

use self::server::Server;
use crate::console::warn;

/// The longest message, in MiB.
const MAX_MIB: u64 = 64;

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
            // lsp-server would set aside as much memory as any header announces.
            let length = announced_length(input.fill_buf()?);
            ensure!(
                length <= Some(MAX_MIB << 20),
                "a message is past the limit of {MAX_MIB} MiB"
            );
            let reply = match Message::read(&mut input) {
                Ok(None) => return Ok(()),
                Ok(Some(Message::Notification(note))) if note.method == "exit" => {
                    ensure!(server.is_shut_down(), "`exit` came before `shutdown`");
                    return Ok(());
                }
                Ok(Some(message)) => server.handle(message),
                // After a sound header, the next message can still be found.
                Err(error) if error.kind() == ErrorKind::InvalidData && length.is_some() => {
                    warn("skipped a message that is not JSON-RPC");
                    None
                }
                Err(error) => return Err(error).context("cannot read a message from the editor"),
            };
            if let Some(reply) = reply {
                reply.write(&mut output)?;
            }
        }
    }
}

fn announced_length(header: &[u8]) -> Option<u64> {
    let line = header.split(|&byte| byte == b'\r').next()?;
    str::from_utf8(line.strip_prefix(b"Content-Length: ")?)
        .ok()?
        .parse()
        .ok()
}
