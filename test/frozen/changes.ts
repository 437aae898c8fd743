/** A line of a release's `surface.txt` that no longer holds, on purpose. */
interface Change {
  was: string;
  is: string;
  /** Words from its upgrade step in CHANGELOG.md. */
  step: string;
}

export const DELIBERATE_CHANGES: Record<string, Change[]> = {
  "0.2.0": [
    {
      was: "field v1alpha1 ProxyGroup.spec.update.transfer.admission default Windows",
      is: "field v1alpha1 ProxyGroup.spec.update.transfer.admission default Announced",
      step: "`update.transfer.admission` now defaults to `Announced`",
    },
  ],
};
