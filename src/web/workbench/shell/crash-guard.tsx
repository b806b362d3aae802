import { Component, type ReactNode } from "react";
import { Button } from "./controls.js";
import { Page } from "./page.js";
import { Problem } from "./states.js";

/** Without it, a page that throws while it is drawn would blank the whole workbench. */
export class CrashGuard extends Component<{ children: ReactNode }, { error?: Error }> {
  override state: { error?: Error } = {};

  static getDerivedStateFromError(error: Error): { error: Error } {
    return { error };
  }

  override render(): ReactNode {
    if (!this.state.error) return this.props.children;
    return (
      <Page title="This page could not be shown" lead="The study is unharmed, and your drafts are kept.">
        <Problem error={this.state.error}>
          <Button onClick={() => location.reload()}>Reload</Button>
        </Problem>
      </Page>
    );
  }
}
