import { contextBridge, type IpcRendererEvent, ipcRenderer, webUtils } from 'electron';
import type { Bridge } from '../../shared/ipc.ts';
import { CALL_CHANNEL, DROP_CHANNEL, EVENT_CHANNEL } from './channels.ts';

// Every open tab may listen.
ipcRenderer.setMaxListeners(0);

const bridge: Bridge = {
  call: (name, input) => ipcRenderer.invoke(CALL_CHANNEL, name, input),
  drop(files) {
    // A `File` that the page has made itself has no path.
    const paths = files.map((file) => webUtils.getPathForFile(file as File)).filter(Boolean);
    ipcRenderer.send(DROP_CHANNEL, paths);
  },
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
