import { Table, VisuallyHidden } from "@mantine/core";
import type { ReactNode } from "react";
import classes from "./DataTable.module.css";

export interface Column<Row> {
  title: string;
  cell: (row: Row) => ReactNode;
  /** Figures stand at the right; actions too, and have no visible title. */
  kind?: "figure" | "actions";
}

/** A table whose rows become cards on a phone, headed by their first cell. */
export function DataTable<Row>(props: {
  rows: Row[];
  keyOf: (row: Row, at: number) => string;
  columns: Column<Row>[];
}) {
  return (
    <Table verticalSpacing="sm" horizontalSpacing="md" className={classes.table}>
      <Table.Thead>
        <Table.Tr>
          {props.columns.map(({ title, kind }) => (
            <Table.Th key={title} data-kind={kind}>
              {kind === "actions" ? <VisuallyHidden>{title}</VisuallyHidden> : title}
            </Table.Th>
          ))}
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {props.rows.map((row, at) => (
          <Table.Tr key={props.keyOf(row, at)}>
            {props.columns.map(({ title, kind, cell }) => (
              <Table.Td key={title} data-title={title} data-kind={kind}>
                {cell(row)}
              </Table.Td>
            ))}
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
  );
}
