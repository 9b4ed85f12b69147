export interface DeliveryFailure {
  /** Sending again cannot help until a person changes something. Only failures known to be so are marked. */
  permanent?: boolean;
  /** Milliseconds that the other side asked us to wait. */
  retryAfter?: number;
  /** A smaller digest may get through. */
  tooLarge?: boolean;
}

/** A send that failed. The message is shown to people, so it holds no secret and no URL. */
export class DeliveryError extends Error {
  override name = 'DeliveryError';
  constructor(
    message: string,
    readonly failure: DeliveryFailure = {},
  ) {
    super(message);
  }
}
