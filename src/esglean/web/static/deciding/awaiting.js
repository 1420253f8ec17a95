// For a page with nothing to show until the background work ends.
import { onStatus } from "../work.js";

onStatus((_, ended) => ended && location.reload());
