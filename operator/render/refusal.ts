/** Why a group cannot be rendered. It becomes the group's Accepted condition. */
export class Refusal extends Error {
  constructor(
    readonly reason: string,
    message: string,
  ) {
    super(message);
  }
}
