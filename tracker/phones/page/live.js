// The page for a TV, as the fight goes on.

import { Link } from "./link.js";
import { Stage } from "./stage.js";

const stage = new Stage();
new Link(
  (frame) => stage.show(frame),
  (trouble) => stage.showTrouble(trouble),
  "tv",
);
