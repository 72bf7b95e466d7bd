import { MINUTE } from '../timeline.ts';
import type { SandboxTopic } from '../topic.ts';

const SENSORS = 12;
const SENSORS_PER_SITE = 4;
const FAULTY_SENSOR = 6;
const FAULT_PERIOD = 47 * MINUTE;
const FAULT_LENGTH = 6 * MINUTE;

export const sensorReadings: SandboxTopic = {
  name: 'sensor_readings',
  partitions: 2,
  recordsPerSecond: SENSORS,
  record({ sequence, time, dice }) {
    const sensor = sequence % SENSORS;
    const id = `sensor-${String(sensor + 1).padStart(2, '0')}`;
    const site = `warehouse-${Math.floor(sensor / SENSORS_PER_SITE) + 1}`;

    // Each cold room follows its compressor's cycle, and one of them now and then loses its cooling.
    const cycle = Math.sin(time / (3 * MINUTE) + sensor);
    const fault = sensor === FAULTY_SENSOR ? Math.min(1, (time % FAULT_PERIOD) / FAULT_LENGTH) : 0;
    const temperature = 3 + sensor / 5 + 0.6 * cycle + 9 * Math.sin(Math.PI * fault) + 0.3 * dice.fraction();
    const humidity = dice.chance(0.01) ? null : Math.round(84 - 4 * cycle + 2 * dice.fraction());

    return {
      key: id,
      value:
        `{"sensor_id":"${id}","measured_at":${Math.floor(time / 1000)},` +
        `"location":{"site":"${site}","room":${(sensor % SENSORS_PER_SITE) + 1}},` +
        `"temperature":${temperature.toFixed(2)},"humidity":${humidity},"door_open":${dice.chance(0.03)}}`,
      headers: { firmware: sensor === FAULTY_SENSOR ? '2.3.9' : '2.4.1' },
    };
  },
};
