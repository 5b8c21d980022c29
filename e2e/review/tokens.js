// Reads a JSON list of texts, and prints how many tokens each has in o200k.
import { json } from "node:stream/consumers";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";

const texts = await json(process.stdin);
console.log(JSON.stringify(texts.map((text) => countTokens(text))));
