import type { ReactNode } from 'react';
import { useTopicView } from '../browser/store.ts';
import { DropDialog } from '../declarations/drop-dialog.tsx';
import { PipelineControlDialog } from '../feldera/control-dialog.tsx';
import { FeedDialog } from '../feldera-feed/feed-dialog.tsx';
import { RemoveFileDialog } from '../files/file-nodes.tsx';
import { ControlDialog } from '../ksqldb/control-dialog.tsx';
import { ProduceDialog } from '../produce/produce-dialog.tsx';
import { CreateSourceDialog } from '../promote/create-source-dialog.tsx';
import { InsertRowDialog } from '../promote/insert-row-dialog.tsx';
import { CreateTopicDialog } from '../topics/create-topic-dialog.tsx';
import { DeleteTopicDialog } from '../topics/delete-topic-dialog.tsx';
import { closeDialog, useDialog } from './dialog-store.ts';
import { ConnectionDialog } from './form/connection-dialog.tsx';
import { RemoveDialog } from './remove-dialog.tsx';

function Produce(place: { connectionId: string; topic: string }): ReactNode {
  return <ProduceDialog {...place} decoders={useTopicView(place).decoders} onClose={closeDialog} />;
}

export function SidebarDialogs(): ReactNode {
  const dialog = useDialog((state) => state.dialog);
  switch (dialog?.kind) {
    case 'edit':
      return <ConnectionDialog connection={dialog.connection} startAs={dialog.startAs} onClose={closeDialog} />;
    case 'remove':
      return <RemoveDialog connection={dialog.connection} onClose={closeDialog} />;
    case 'removeFile':
      return <RemoveFileDialog name={dialog.name} onClose={closeDialog} />;
    case 'drop':
      return <DropDialog declaration={dialog.declaration} onClose={closeDialog} />;
    case 'insertRow':
      return <InsertRowDialog {...dialog} onClose={closeDialog} />;
    case 'createSource':
      return <CreateSourceDialog {...dialog} onClose={closeDialog} />;
    case 'createTopic':
      return <CreateTopicDialog connectionId={dialog.connectionId} onClose={closeDialog} />;
    case 'deleteTopic':
      return <DeleteTopicDialog connectionId={dialog.connectionId} topic={dialog.topic} onClose={closeDialog} />;
    case 'produce':
      return <Produce connectionId={dialog.connectionId} topic={dialog.topic} />;
    case 'controlQuery':
      return <ControlDialog key={dialog.verb + dialog.query.id} control={dialog} onClose={closeDialog} />;
    case 'controlPipeline':
      return <PipelineControlDialog key={dialog.action + dialog.name} control={dialog} onClose={closeDialog} />;
    case 'feedTable':
      return (
        <FeedDialog
          connectionId={dialog.connectionId}
          pipeline={dialog.name}
          table={dialog.table}
          onClose={closeDialog}
        />
      );
    default:
      return null;
  }
}
