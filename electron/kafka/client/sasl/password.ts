import { createHash, createHmac, pbkdf2, randomBytes } from 'node:crypto';
import { promisify } from 'node:util';
import { ConnectionError } from '../../../network/failures.ts';
import type { Dialogue, Mechanism } from './mechanism.ts';

const HASHES = {
  'SCRAM-SHA-256': { algorithm: 'sha256', bytes: 32 },
  'SCRAM-SHA-512': { algorithm: 'sha512', bytes: 64 },
};
type ScramName = keyof typeof HASHES;

/** Fewer would make the password cheap to guess from the proof. Kafka itself allows no more than 16,384. */
const ITERATIONS = { min: 4096, max: 1_000_000 };
const SERVER_FIRST = /^r=(?<nonce>[^,]+),s=(?<salt>[^,]+),i=(?<count>\d+)/;

export function passwordMechanism(name: 'PLAIN' | ScramName, username: string, password: string): Mechanism {
  return {
    name,
    offering: `the password of "${username}"`,
    hint: `Check the user name and the password, and that this user signs in by ${name}.`,
    secrets: [password],
    async converse(dialogue: Dialogue): Promise<void> {
      if (name === 'PLAIN') await dialogue.say(`\0${username}\0${password}`);
      else await scram(dialogue, name, username, password);
    },
  };
}

/** RFC 5802. Like Kafka, it takes the password as UTF-8 with no SASLprep. */
async function scram(dialogue: Dialogue, name: ScramName, username: string, password: string): Promise<void> {
  const { algorithm, bytes } = HASHES[name];
  const hmac = (key: Buffer, text: string): Buffer => createHmac(algorithm, key).update(text).digest();

  const ownNonce = randomBytes(24).toString('hex');
  const first = `n=${username.replaceAll('=', '=3D').replaceAll(',', '=2C')},r=${ownNonce}`;
  const serverFirst = await dialogue.say(`n,,${first}`);
  const { nonce = '', salt = '', count } = SERVER_FIRST.exec(serverFirst)?.groups ?? {};
  const iterations = Number(count);
  if (!nonce.startsWith(ownNonce) || iterations < ITERATIONS.min || iterations > ITERATIONS.max) {
    throw impostor("The broker's SCRAM challenge is not a safe one to answer.");
  }

  const salted = await promisify(pbkdf2)(password, Buffer.from(salt, 'base64'), iterations, bytes, algorithm);
  const final = `c=${btoa('n,,')},r=${nonce}`;
  const transcript = [first, serverFirst, final].join();
  const clientKey = hmac(salted, 'Client Key');
  const signature = hmac(createHash(algorithm).update(clientKey).digest(), transcript);
  const proof = Buffer.from(clientKey.map((byte, index) => byte ^ signature.readUInt8(index)));

  const [verdict = ''] = (await dialogue.say(`${final},p=${proof.toString('base64')}`)).split(',');
  if (verdict.startsWith('e=')) throw dialogue.refusal(verdict.slice(2));
  if (verdict !== `v=${hmac(hmac(salted, 'Server Key'), transcript).toString('base64')}`) {
    throw impostor('The broker could not prove that it knows the password.');
  }
}

function impostor(message: string): ConnectionError {
  const hint = 'Check that the address leads to the right cluster.';
  return new ConnectionError('AUTHENTICATION', message, { hint, step: 'signIn' });
}
