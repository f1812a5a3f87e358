// The class pages: the teacher's box and the projector. They load for whoever hosts or projects a class.
import { beside, loadAssets, PAGE } from "../../lib/assets.js";
import { projectorView } from "./projector.js";
import { teacherView } from "./teacher.js";

export async function loadClassPages() {
  await loadAssets(PAGE, { texts: [beside(import.meta, "lang/")], styles: [beside(import.meta, "class.css")] });
  return { teacherView, projectorView };
}
