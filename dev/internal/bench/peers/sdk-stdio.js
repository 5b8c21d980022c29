// @ts-check
// Of the SDK's two kinds of schema, Zod's starts sooner.
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { z } from "zod";
import { servers } from "./sdk.js";

serveStdio(servers(z.fromJSONSchema));
