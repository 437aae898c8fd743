// Every pass needs every group's template, and rendering one costs more than the rest of the pass.
import type { Group } from "../../model/resources/kinds.ts";
import { inputsOf, type RenderContext, type Template } from "../render/template.ts";

/** By spec. Stored objects are never changed in place, so the same object has the same content. */
const rendered = new WeakMap<object, { inputs: unknown[]; template: Template }>();

export function templateOf<G extends Group>(
  group: G,
  context: RenderContext,
  render: (group: G, context: RenderContext) => Template,
): Template {
  const inputs = inputsOf(group, context);
  const known = rendered.get(group.spec);
  if (known && inputs.every((input, index) => input === known.inputs[index])) return known.template;
  const template = render(group, context);
  rendered.set(group.spec, { inputs, template });
  return template;
}
