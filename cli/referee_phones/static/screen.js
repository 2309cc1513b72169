// The table's screen, and the host's.
import { notify, onTap } from "./dom.js";
import { connect, request } from "./link.js";

function decide(number, allow) {
  request("decide", { number: Number(number), allow }).catch((error) => notify(error.message));
}

onTap({ allow: (number) => decide(number, true), deny: (number) => decide(number, false) });
connect();
