// @ts-check
// The Web Worker of a server that calls host.Run.
import { serveTab } from "../tab/tab-host.js";

serveTab();
