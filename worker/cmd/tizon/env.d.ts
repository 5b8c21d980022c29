/** What Tizón's wrangler.toml and docs/cloudflare.md add to any Worker's environment, and JavaScript reads. */
interface Env {
  KITCHENS: DurableObjectNamespace<import("./kitchen.js").Kitchen>;
  TIZON_DEMO_RATE?: string | number;
  TIZON_DEMO_KITCHENS_PER_HOUR?: string | number;
  TIZON_DEMO_IDLE_SECONDS?: string | number;
}
