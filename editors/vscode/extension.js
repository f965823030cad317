const { workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

exports.activate = (context) => {
  const command = workspace.getConfiguration("transform-interp").get("command");
  // The server checks a schedule again when its kernel or one of its imports changes on disk.
  const fileEvents = workspace.createFileSystemWatcher("**/*.{sched,mlir,mlirbc}");
  context.subscriptions.push(fileEvents);
  const documentSelector = ["file", "untitled"].map((scheme) => ({ scheme, language: "sched" }));
  client = new LanguageClient(
    "transform-interp",
    { command, args: ["lsp"] },
    { documentSelector, synchronize: { fileEvents } },
  );
  return client.start();
};

exports.deactivate = () => client?.stop();
