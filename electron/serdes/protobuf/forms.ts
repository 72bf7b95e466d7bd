import { BinaryReader } from '../binary/reader.ts';
import { JsonOutput, Literal } from '../json/output.ts';
import { CLOSE_ARRAY, COMMA, OPEN_ARRAY } from '../json/syntax.ts';
import { fitArray } from '../values/fit.ts';
import { arrayOutline } from '../values/outline.ts';
import type { FieldForm, ProtoMessage } from './message.ts';
import type { ProtoValue } from './scalars.ts';
import { NONE, spans } from './spans.ts';
import { DELIMITED, fieldBytes, GROUP } from './wire.ts';

const NOTHING = Buffer.alloc(0);

/** Every type's default is what zero bytes spell. */
function defaultOf({ wire, read }: ProtoValue): Literal {
  const [input, output] = [new BinaryReader(), new JsonOutput(64)];
  input.open(Buffer.alloc(8), 0, wire === DELIMITED ? 0 : 8, output);
  read(input, output);
  return new Literal(output.bytes.toString('utf8', 0, output.length));
}

export function scalarForm(number: number, scalar: ProtoValue, omitsDefault: boolean): FieldForm {
  const { wire, read } = scalar;
  const fallback = defaultOf(scalar);
  return {
    outline: scalar,
    wires: 1 << wire,
    isList: false,
    print(input, slot, output) {
      if (!spans.has(slot)) return output.literal(fallback);
      spans.aim(input, slot);
      read(input, output);
    },
    write(value, path) {
      const content = scalar.write(value, path);
      const isDefault = wire === DELIMITED ? content.length === 0 : content.every((byte) => byte === 0);
      return omitsDefault && isDefault ? NOTHING : fieldBytes(number, wire, content);
    },
  };
}

/** A message that comes more than once is the merger of them all. */
export function messageForm(number: number, message: ProtoMessage, wire: number): FieldForm {
  return {
    outline: message.outline,
    wires: 1 << wire,
    isList: true,
    print(input, slot, output) {
      const frame = message.open();
      for (let link = spans.first(slot); link !== NONE; link = spans.next(link)) {
        spans.aim(input, link);
        message.survey(input, frame);
      }
      message.print(input, frame, output);
    },
    write: (value, path) => fieldBytes(number, wire, message.write(value, path)),
  };
}

export function messageValue(message: ProtoMessage, wire: number): ProtoValue {
  const { type, example, size } = message.outline;
  return {
    type,
    example,
    size,
    wire,
    read: (input, output) => message.read(input, output),
    write: (value, path) => message.write(value, path),
  };
}

/** Numbers are read packed or not, whichever the schema has them written as. */
export function repeatedForm(number: number, element: ProtoValue, writesPacked: boolean): FieldForm {
  const { wire, read } = element;
  const isPackable = wire !== DELIMITED && wire !== GROUP;
  return {
    outline: arrayOutline(element),
    wires: (1 << wire) | (isPackable ? 1 << DELIMITED : 0),
    isList: true,
    print(input, slot, output) {
      input.enter();
      output.byte(OPEN_ARRAY);
      const first = output.length;
      for (let link = spans.first(slot); link !== NONE; link = spans.next(link)) {
        spans.aim(input, link);
        if (isPackable && input.position === input.end) continue;
        do {
          if (output.length > first) output.byte(COMMA);
          read(input, output);
          input.checkRoom(output, 0);
        } while (isPackable && input.position < input.end);
      }
      output.byte(CLOSE_ARRAY);
      input.leave(output);
    },
    write(value, path) {
      const contents = fitArray(value, path).map((each, index) => element.write(each, `${path}[${index}]`));
      if (isPackable && writesPacked && contents.length > 0)
        return fieldBytes(number, DELIMITED, Buffer.concat(contents));
      return Buffer.concat(contents.map((content) => fieldBytes(number, wire, content)));
    },
  };
}
