import { Component, type ReactNode } from 'react';
import { type ErrorInfo, toErrorInfo } from '../../shared/errors.ts';
import { Button } from './button.tsx';
import { ErrorState } from './states.tsx';

interface Props {
  readonly subject: string;
  /** What was typed there. It can be copied, in case the error recurs. */
  readonly text?: string;
  /** Drops whatever may have caused the error, so that it does not simply recur. */
  readonly onRetry?: () => void;
  readonly children: ReactNode;
}

interface State {
  readonly error?: ErrorInfo;
}

export class ErrorBoundary extends Component<Props, State> {
  override state: State = {};

  static getDerivedStateFromError(error: unknown): State {
    return { error: toErrorInfo(error) };
  }

  private readonly retry = (): void => {
    this.props.onRetry?.();
    this.setState({ error: undefined });
  };

  override render(): ReactNode {
    const { error } = this.state;
    if (!error) return this.props.children;
    const { subject, text } = this.props;
    const message = `${subject} could not be drawn: ${error.message}`;
    return (
      <ErrorState error={{ code: error.code, message, hint: 'Your text is kept.' }}>
        <Button onClick={this.retry}>Try again</Button>
        {text && <Button onClick={() => navigator.clipboard.writeText(text)}>Copy the text</Button>}
      </ErrorState>
    );
  }
}
