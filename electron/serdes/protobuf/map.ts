import type { BinaryReader } from '../binary/reader.ts';
import type { JsonOutput } from '../json/output.ts';
import { CLOSE_OBJECT, COMMA, OPEN_OBJECT, QUOTE } from '../json/syntax.ts';
import { childrenOf, openJson } from '../json/tokens.ts';
import { Undecodable } from '../undecodable.ts';
import { fitObject, memberPath, misfit } from '../values/fit.ts';
import { printKey } from '../values/logical.ts';
import { mapOutline } from '../values/outline.ts';
import { type FieldForm, ProtoMessage } from './message.ts';
import { NONE, spans } from './spans.ts';
import { DELIMITED, fieldBytes } from './wire.ts';

const ODD_ENTRY = new Undecodable('An entry of a map has a field that is neither its key nor its value.');

function hashOf(bytes: Buffer, start: number, end: number): number {
  let hash = 0;
  for (let position = start; position < end; position++) hash = Math.imul(hash ^ bytes[position]!, 0x01000193);
  return hash >> 2;
}

/** Prints again the object that the output ends with, with only the last value of each key. */
function keepLast(output: JsonOutput, start: number): void {
  const json = openJson(Buffer.from(output.bytes.subarray(start, output.length)));
  const members = new Map(childrenOf(json, 0).map((child) => [child.name, child]));
  output.length = start;
  for (const member of members.values()) {
    output.copy(Buffer.from(`${output.length === start ? '{' : ','}${JSON.stringify(member.name)}:`));
    output.copy(json.bytes, member.start, member.end);
  }
  output.byte(CLOSE_OBJECT);
}

/** On the wire, a map is a repeated message of a key and a value. */
export function mapForm(number: number, keys: FieldForm, values: FieldForm): FieldForm {
  const entry = new ProtoMessage();
  entry.define(
    [keys, values].map((form, index) => ({
      name: String(index),
      number: index + 1,
      form,
      presence: 'implicit',
      oneof: undefined,
      takesNull: false,
    })),
  );
  const keyKind = keys.outline.type.kind;

  function printEntryKey(input: BinaryReader, slot: number, output: JsonOutput): void {
    if (keyKind === 'STRING' && spans.has(slot)) {
      spans.aim(input, slot);
      printKey(input, input.position, input.end, output);
    } else {
      output.byte(QUOTE);
      if (keyKind !== 'STRING') keys.print(input, slot, output);
      output.ascii('":');
    }
  }

  return {
    outline: mapOutline(values.outline, keyKind === 'STRING' ? undefined : keys.outline.example),
    wires: 1 << DELIMITED,
    isList: true,
    print(input, slot, output) {
      const start = output.length;
      const hashes = spans.has(slot) && spans.next(spans.first(slot)) !== NONE ? new Set<number>() : undefined;
      let count = 0;
      input.enter();
      output.byte(OPEN_OBJECT);
      for (let link = spans.first(slot); link !== NONE; link = spans.next(link)) {
        const frame = entry.open();
        spans.aim(input, link);
        entry.survey(input, frame);
        if (entry.hasUnknown(frame)) throw ODD_ENTRY;
        if (count++ > 0) output.byte(COMMA);
        const keyStart = output.length;
        printEntryKey(input, frame, output);
        // A Set holds some 16 million, and a larger map is taken to have repeats.
        if (count < 2 ** 23) hashes?.add(hashOf(output.bytes, keyStart, output.length));
        values.print(input, frame + 2, output);
        input.checkRoom(output, 0);
        spans.top = frame;
      }
      output.byte(CLOSE_OBJECT);
      if (hashes && hashes.size < count) keepLast(output, start);
      input.leave(output);
    },
    write(value, path) {
      const seen = new Set<string>();
      return Buffer.concat(
        Array.from(fitObject(value, path), ([name, each]) => {
          const entryPath = memberPath(path, name);
          const isFlag = keyKind === 'BOOLEAN' && (name === 'true' || name === 'false');
          const key = keys.write(isFlag ? name === 'true' : name, `The key ${entryPath}`);
          if (seen.has(key.toString('latin1'))) throw misfit(entryPath, 'repeats a key', 'Remove one of them.');
          seen.add(key.toString('latin1'));
          return fieldBytes(number, DELIMITED, Buffer.concat([key, values.write(each, entryPath)]));
        }),
      );
    },
  };
}
