import { Component, type ReactNode } from 'react';
import { type ErrorInfo, toErrorInfo } from '../../shared/errors.ts';
import { Button } from './button.tsx';
import { ErrorState } from './states.tsx';

interface State {
  readonly error?: ErrorInfo;
}

export class ErrorBoundary extends Component<{ subject: string; children: ReactNode }, State> {
  override state: State = {};

  static getDerivedStateFromError(error: unknown): State {
    return { error: toErrorInfo(error) };
  }

  override render(): ReactNode {
    const { error } = this.state;
    if (!error) return this.props.children;
    const message = `${this.props.subject} could not be drawn: ${error.message}`;
    return (
      <ErrorState error={{ code: error.code, message, hint: 'Your text is kept.' }}>
        <Button onClick={() => this.setState({ error: undefined })}>Try again</Button>
      </ErrorState>
    );
  }
}
