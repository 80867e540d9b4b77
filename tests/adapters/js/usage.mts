// This is only type-checked. It shows that the declarations take what a game passes, and refuse mistakes.
import { World, type Body } from "planck";
import { attachPlanck, openCapture } from "../../../core/capture/client/js/broadscope.js";

attachPlanck(new World(), { expect: [["player", "coin"]], typeOf: (body: Body) => body.getType() }).close();
// @ts-expect-error The option is called `expect`.
attachPlanck(new World(), { expected: [["player", "coin"]] });

const capture = openCapture({ target: "run.jsonl", margin: 0.5 });
capture.object({}, { type: "ball", shape: { circle: 8 }, at: { x: 1, y: 2 } });
capture.pair("a", 7, { normal: [0, 1] });
// @ts-expect-error A sensor is a flag, and not a kind of body.
capture.object("coin", { box: [0, 0, 4, 4], body: "sensor" });
