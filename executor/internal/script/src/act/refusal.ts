/** A guard's no. It is thrown inside the script, and reaches the executor as a value. */
export class Refused extends Error {
  constructor(
    /** The name of a Refusal, in lower case. */
    readonly reason: string,
    detail: string,
    /** Whether a short wait may change the answer. */
    readonly passing = false,
  ) {
    super(detail);
  }
}
