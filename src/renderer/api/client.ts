import { unpack } from '../../core/packed';
import { msg } from '../../core/wording/message';
import { t, translate } from '../../core/wording/translate';
import type { ApiError, CallInput, CallName, CallOutput } from '../../main/api/types';

export class CallError extends Error {
  constructor(
    message: string,
    readonly cancelled = false,
    readonly asked?: ApiError['asked'],
  ) {
    super(message);
  }
}

/** Addresses are relative, so that the same code works in either shell. */
export async function request(path: string, init?: RequestInit): Promise<Response> {
  const response = await fetch(`api/${path}`, init).catch(() => {
    throw new CallError(t`Mainstay is no longer running. Start it again; your project is saved.`);
  });
  if (response.ok) return response;
  const { description, cancelled, asked }: ApiError = await response
    .json()
    .catch(() => ({ description: msg`The request failed (${response.status}).` }));
  throw new CallError(translate(description), cancelled, asked);
}

export async function unpacked<Value>(response: Response): Promise<Value> {
  return unpack(new Uint8Array(await response.arrayBuffer()));
}

export async function call<Name extends CallName>(name: Name, input: CallInput<Name>): Promise<CallOutput<Name>> {
  return unpacked(await request(`calls/${name}`, { method: 'POST', body: JSON.stringify(input) }));
}
