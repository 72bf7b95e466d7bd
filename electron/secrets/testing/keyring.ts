import { createCipheriv, createDecipheriv, randomBytes } from 'node:crypto';

/** A double of `safeStorage`, with a key of its own. */
export function keyringDouble(backend = 'gnome_libsecret') {
  const cipher = ['aes-256-cbc', randomBytes(32), randomBytes(16)] as const;
  const through = (stream, bytes) => Buffer.concat([stream.update(bytes), stream.final()]);
  return {
    isEncryptionAvailable: () => true,
    getSelectedStorageBackend: () => backend,
    encryptString: (text) => through(createCipheriv(...cipher), text),
    decryptString: (sealed) => through(createDecipheriv(...cipher), sealed).toString(),
  };
}
