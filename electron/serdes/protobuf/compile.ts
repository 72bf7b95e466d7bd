import protobuf, { type Field, type Type } from 'protobufjs';
import type { SchemaText } from '../../../shared/decoding.ts';
import { BinaryReader } from '../binary/reader.ts';
import type { Codec, CompiledSchema } from '../codec.ts';
import { parseValue } from '../json/tree.ts';
import { Undecodable } from '../undecodable.ts';
import { summaryOf } from '../values/outline.ts';
import { messageForm, messageValue, repeatedForm, scalarForm } from './forms.ts';
import { loadMessages } from './load.ts';
import { mapForm } from './map.ts';
import { type FieldForm, type ProtoField, ProtoMessage } from './message.ts';
import { enumValue, type ProtoValue, scalarNamed } from './scalars.ts';
import { DECIMAL_MESSAGE, decimalShorthand, shorthandOf } from './shorthands.ts';
import { spans } from './spans.ts';
import { DELIMITED, GROUP } from './wire.ts';

const NULL_VALUE = '.google.protobuf.NullValue';

/** A registry spells out the entry of a map that it was given as a descriptor. */
function isMapEntry(type: unknown): type is Type {
  return type instanceof protobuf.Type && type.getOption('map_entry') === true;
}

/** From `[(confluent.field_meta) = { params: [{ key: "scale", value: "2" }] }]`. */
function parameterOf(field: Field, name: string): number | undefined {
  const parameters = (field.parsedOptions ?? []).flatMap((option) => option['(confluent.field_meta)']?.params ?? []);
  const value = Number(parameters.find(({ key }) => key === name)?.value);
  return Number.isInteger(value) ? value : undefined;
}

class Compiler {
  private readonly messages = new Map<Type, ProtoMessage>();

  message(type: Type): ProtoMessage {
    const known = this.messages.get(type);
    if (known) return known;
    const message = new ProtoMessage(shorthandOf(type.fullName.slice(1), type.fieldsArray));
    this.messages.set(type, message);
    message.define(type.fieldsArray.map((field) => this.field(field)));
    return message;
  }

  private field(field: Field): ProtoField {
    const isMany = field.repeated || field.map;
    const isImplicit = isMany || !(field.hasPresence || field.resolvedType instanceof protobuf.Type);
    return {
      name: field.declaringField ? `[${field.name.slice(1)}]` : field.name,
      number: field.id,
      form: this.form(field, isImplicit),
      presence: isImplicit ? 'implicit' : field.required ? 'required' : 'optional',
      oneof: field.partOf && field.partOf.fieldsArray.length > 1 ? field.partOf.name : undefined,
      takesNull: field.type === NULL_VALUE || field.type === '.google.protobuf.Value',
    };
  }

  private form(field: Field, isImplicit: boolean): FieldForm {
    if (field instanceof protobuf.MapField)
      return mapForm(field.id, scalarForm(1, scalarNamed(field.keyType)!, false), this.single(2, field, DELIMITED));
    const wire = field.delimited ? GROUP : DELIMITED;
    if (!field.repeated) return this.single(field.id, field, wire, isImplicit);
    const entry = isMapEntry(field.resolvedType) ? field.resolvedType.fieldsById : undefined;
    if (entry?.[1] && entry[2] && scalarNamed(entry[1].type))
      return mapForm(field.id, this.single(1, entry[1], DELIMITED), this.single(2, entry[2], DELIMITED));
    const element = this.valueOf(field);
    return repeatedForm(
      field.id,
      element instanceof ProtoMessage ? messageValue(element, wire) : element,
      field.packed,
    );
  }

  private single(number: number, field: Field, messageWire: number, omitsDefault = false): FieldForm {
    const value = this.valueOf(field);
    return value instanceof ProtoMessage
      ? messageForm(number, value, messageWire)
      : scalarForm(number, value, omitsDefault);
  }

  private valueOf(field: Field): ProtoValue | ProtoMessage {
    const { resolvedType } = field;
    if (!resolvedType) return scalarNamed(field.type)!;
    if (resolvedType instanceof protobuf.Enum)
      return enumValue(field.type === NULL_VALUE ? new Map([[null, 0]]) : new Map(Object.entries(resolvedType.values)));
    const message = this.message(resolvedType);
    const scale = parameterOf(field, 'scale');
    if (field.type !== `.${DECIMAL_MESSAGE}` || scale === undefined || !message.shorthand) return message;
    const declared = new ProtoMessage(decimalShorthand(scale, parameterOf(field, 'precision')));
    declared.define(message.fields);
    return declared;
  }
}

function codecOf(type: Type): Codec {
  const message = new Compiler().message(type);
  const input = new BinaryReader();
  return {
    ...summaryOf(message.outline),
    decode(bytes, start, end, output) {
      input.open(bytes, start, end, output);
      spans.reset();
      message.read(input, output);
      return end;
    },
    encode: (json) => message.write(parseValue(json), ''),
  };
}

export async function compileProtobuf(schema: SchemaText): Promise<CompiledSchema> {
  const declared = await loadMessages(schema);
  const types = new Map(declared.map(({ type, indexes }) => [indexes.join(), type]));
  const codecs = new Map<Type, Codec>();
  return {
    messages: declared
      .filter(({ type }) => !isMapEntry(type))
      .map(({ type, indexes }) => ({ name: type.fullName.slice(1), indexes })),
    codec(indexes = []) {
      const type = types.get(indexes.join() || '0');
      if (!type) throw new Undecodable(`The schema has no message at the indexes [${indexes.join(', ') || 0}].`);
      const codec = codecs.get(type) ?? codecOf(type);
      codecs.set(type, codec);
      return codec;
    },
  };
}
