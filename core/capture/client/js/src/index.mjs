export { attachArcade } from "./arcade/arcade.mjs";
export { attachMatter, attachPhaserMatter } from "./matter/matter.mjs";
export { openCapture } from "./plain/capture.mjs";
export { attachPlanck } from "./planck/planck.mjs";
export { attachRapier } from "./rapier/rapier.mjs";
