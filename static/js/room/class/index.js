// The class pages: the teacher's box and the projector. They load for whoever hosts or projects a class.
import { beside, loadAssets, PAGE } from "../../lib/assets.js";
import { loadEditorAssets } from "../../ui/lists/editor.js";
import { projectorView } from "./projector.js";
import { teacherView } from "./teacher.js";

export async function loadClassPages() {
  const styles = ["class.css", "work.css", "projector.css"].map((file) => beside(import.meta, file));
  await Promise.all([loadAssets(PAGE, { texts: [beside(import.meta, "lang/")], styles }), loadEditorAssets()]);
  return { teacherView, projectorView };
}
