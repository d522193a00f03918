// Tells VS Code how to start `cdplab debug --dap`, which does all the rest.
/* eslint-env node */
"use strict";

const fs = require("fs");
const path = require("path");
const vscode = require("vscode");

/** Without a launch.json, F5 debugs the open file. */
function resolveDebugConfiguration(folder, configuration) {
  if (configuration.type) return configuration;
  return { name: "cdplab", type: "cdplab", request: "launch", program: "${file}" };
}

/** A clone or a handout has a launcher of its own, which may have lost its execute bit in a zip. */
function createDebugAdapterDescriptor({ workspaceFolder }) {
  const cwd = workspaceFolder && workspaceFolder.uri.fsPath;
  const words = ["debug", "--dap"];
  return cwd && fs.existsSync(path.join(cwd, "cdplab"))
    ? new vscode.DebugAdapterExecutable("bash", ["./cdplab", ...words], { cwd })
    : new vscode.DebugAdapterExecutable("cdplab", words, { cwd });
}

exports.activate = ({ subscriptions }) => {
  subscriptions.push(
    vscode.debug.registerDebugConfigurationProvider("cdplab", { resolveDebugConfiguration }),
    vscode.debug.registerDebugAdapterDescriptorFactory("cdplab", { createDebugAdapterDescriptor })
  );
};
