// Run in the built extension's folder. Prints the scopes of the text on standard input, and the
// server that the extension asks a stand-in for the client library to start.
const fs = require("fs");
const Module = require("module");

const load = Module.createRequire(`${process.cwd()}/`);
const [textmate, oniguruma] = ["vscode-textmate", "vscode-oniguruma"].map((name) => load(name));

async function tokens(text) {
  await oniguruma.loadWASM(fs.readFileSync(load.resolve("vscode-oniguruma/release/onig.wasm")));
  const { path, scopeName } = load("./package.json").contributes.grammars[0];
  const registry = new textmate.Registry({ onigLib: Promise.resolve(oniguruma), loadGrammar: async () => load(path) });
  const grammar = await registry.loadGrammar(scopeName);
  let state = textmate.INITIAL;
  return text.split("\n").flatMap((line) => {
    const result = grammar.tokenizeLine(line, state);
    state = result.ruleStack;
    return result.tokens.map((token) => [line.slice(token.startIndex, token.endIndex).trim(), token.scopes.at(-1)]);
  });
}

function server() {
  const settings = load("./package.json").contributes.configuration.properties;
  const workspace = {
    getConfiguration: (section) => ({ get: (key) => settings[`${section}.${key}`].default }),
    createFileSystemWatcher: () => ({}),
  };
  class LanguageClient {
    constructor(name, server) {
      this.start = () => server;
    }
  }
  const standIns = { vscode: { workspace }, "vscode-languageclient/node": { LanguageClient } };
  const original = Module._load;
  Module._load = (name, ...rest) => standIns[name] ?? original(name, ...rest);
  return load("./extension.js").activate({ subscriptions: [] });
}

tokens(fs.readFileSync(0, "utf8")).then((found) => console.log(JSON.stringify({ tokens: found, server: server() })));
