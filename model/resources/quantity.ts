const POWERS = ["", "K", "M", "G", "T", "P", "E"];

/** The value of a Kubernetes quantity, such as 10Gi, 500M or 1e9. NaN if it is not one. */
export function quantityValue(quantity: string | number): number {
  const [, digits, prefix, binary] = /^([\d.]+)([kKMGTPE])(i?)$/.exec(String(quantity)) ?? [];
  if (prefix)
    return Number(digits) * (binary ? 1024 : 1000) ** POWERS.indexOf(prefix.toUpperCase());
  return String(quantity).endsWith("m")
    ? Number.parseFloat(String(quantity)) / 1000
    : Number(quantity);
}
