// @ts-check
// Plays the recording, which $RECORDING names, on the TypeScript SDK.
import { readFileSync } from "node:fs";
import { McpServer } from "@modelcontextprotocol/server";

/** @import { StandardSchemaWithJSON, Tool } from "@modelcontextprotocol/server" */

/** @type {{ tools: Tool[], answers: Record<string, string> }} */
const recording = JSON.parse(readFileSync(process.env.RECORDING ?? "", "utf8"));

/**
 * Builds the schemas once, and returns a maker of servers that share them.
 * @param {(jsonSchema: any) => StandardSchemaWithJSON} compile
 */
export function servers(compile) {
  const tools = recording.tools.map(({ name, title, description, annotations, inputSchema }) => ({
    name,
    config: { title, description, annotations, inputSchema: compile(inputSchema) },
    /** @param {unknown} args */
    answer: (args) => ({
      content: [{ type: /** @type {const} */ ("text"), text: recording.answers[`${name} ${JSON.stringify(args)}`] }],
    }),
  }));
  return () => {
    const server = new McpServer({ name: "typescript", version: "1.0.0" });
    for (const { name, config, answer } of tools) server.registerTool(name, config, answer);
    return server;
  };
}
