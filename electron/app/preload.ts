import { contextBridge, type IpcRendererEvent, ipcRenderer } from 'electron';
import type { Bridge } from '../../shared/ipc.ts';
import { CALL_CHANNEL, EVENT_CHANNEL } from './channels.ts';

// Every open tab may listen.
ipcRenderer.setMaxListeners(0);

const bridge: Bridge = {
  call: (name, input) => ipcRenderer.invoke(CALL_CHANNEL, name, input),
  on(name, listener) {
    const forward = (_: IpcRendererEvent, sentName: string, event: Parameters<typeof listener>[0]): void => {
      if (sentName === name) listener(event);
    };
    ipcRenderer.on(EVENT_CHANNEL, forward);
    return () => {
      ipcRenderer.off(EVENT_CHANNEL, forward);
    };
  },
};

contextBridge.exposeInMainWorld('riffle', bridge);
