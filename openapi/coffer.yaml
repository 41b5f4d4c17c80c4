openapi: 3.0.3
info:
  title: Coffer
  version: "1"
  description: |
    Send Coffer a file or a stream; it keeps it encrypted and deduplicated, and gives it back.

    A **job** is a named series of backups. A **snapshot** is one backup.

    Every route needs a bearer token with the scope that its description names, for the job in its path.
    `admin` includes every scope, and `read` includes `monitor`.

    Errors are RFC 9457 problem details. Unknown JSON fields are refused, and so are unknown query parameters
    on a route that has any.

    File names are bytes. A byte that is not part of valid UTF-8 is spelled U+FFFD followed by two upper-case
    hex digits, and so are the three bytes of a real U+FFFD. A query takes that spelling, or the
    percent-encoded bytes themselves.
servers:
  - url: /api/v1
security:
  - token: []
tags:
  - name: Snapshots
  - name: Jobs
  - name: Access

paths:
  /jobs:
    get:
      tags: [Jobs]
      operationId: listJobs
      summary: List jobs
      description: The jobs that the token may `monitor`, by name.
      parameters:
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/cursor"
      responses:
        "200":
          description: One page.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/JobPage" }
        default: { $ref: "#/components/responses/Problem" }

  /jobs/{job}:
    parameters:
      - $ref: "#/components/parameters/job"
    get:
      tags: [Jobs]
      operationId: getJob
      summary: Get a job
      description: Needs `monitor`.
      responses:
        "200": { $ref: "#/components/responses/Job" }
        default: { $ref: "#/components/responses/Problem" }
    put:
      tags: [Jobs]
      operationId: putJob
      summary: Make a job or replace its settings
      description: Needs `admin`. A setting that is left out goes back to its default.
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/Job" }
      responses:
        "200": { $ref: "#/components/responses/Job" }
        "201": { $ref: "#/components/responses/Job" }
        default: { $ref: "#/components/responses/Problem" }

  /jobs/{job}/snapshots:
    parameters:
      - $ref: "#/components/parameters/job"
    get:
      tags: [Snapshots]
      operationId: listSnapshots
      summary: List snapshots
      description: Newest first. Needs `monitor`.
      parameters:
        - name: trashed
          in: query
          description: List the trash instead.
          schema: { type: boolean, default: false }
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/cursor"
      responses:
        "200":
          description: One page.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/SnapshotPage" }
        default: { $ref: "#/components/responses/Problem" }
    post:
      tags: [Snapshots]
      operationId: upload
      summary: Back up the request body
      description: |
        Needs `append`. Stores the body as one file, whatever its content type, and makes the job if it is new.
        The reply comes when the snapshot is durable.

        A body that is empty, fails its digest, or is a dump that broke off gets 422 and leaves no snapshot.
        A failure on the server's side is 507, never a status that makes `curl --retry` send the rest of a pipe.
      parameters: &uploadParameters
        - $ref: "#/components/parameters/name"
        - $ref: "#/components/parameters/label"
        - $ref: "#/components/parameters/expect"
        - $ref: "#/components/parameters/decompress"
        - $ref: "#/components/parameters/allowEmpty"
        - $ref: "#/components/parameters/contentEncoding"
        - $ref: "#/components/parameters/contentDigest"
        - $ref: "#/components/parameters/idempotencyKey"
      requestBody: { $ref: "#/components/requestBodies/Upload" }
      responses:
        "201": { $ref: "#/components/responses/Receipt" }
        default: { $ref: "#/components/responses/Problem" }
    put:
      tags: [Snapshots]
      operationId: uploadWithPut
      summary: Back up the request body, as curl -T sends it
      description: The same as POST.
      parameters: *uploadParameters
      requestBody: { $ref: "#/components/requestBodies/Upload" }
      responses:
        "201": { $ref: "#/components/responses/Receipt" }
        default: { $ref: "#/components/responses/Problem" }

  /jobs/{job}/snapshots/{id}:
    parameters:
      - $ref: "#/components/parameters/job"
      - $ref: "#/components/parameters/snapshot"
    get:
      tags: [Snapshots]
      operationId: getSnapshot
      summary: Get a snapshot
      description: Needs `monitor`.
      responses:
        "200": { $ref: "#/components/responses/Snapshot" }
        default: { $ref: "#/components/responses/Problem" }
    put:
      tags: [Snapshots]
      operationId: uploadNamedFile
      summary: Back up a file whose name curl added to the address
      description: |
        `curl -T db.sql .../snapshots/` asks for this. The last part of the path is the file's name, not an id;
        all else is as for POST to `/jobs/{job}/snapshots`.
      parameters: *uploadParameters
      requestBody: { $ref: "#/components/requestBodies/Upload" }
      responses:
        "201": { $ref: "#/components/responses/Receipt" }
        default: { $ref: "#/components/responses/Problem" }
    delete:
      tags: [Snapshots]
      operationId: deleteSnapshot
      summary: Move a snapshot to the trash
      description: Needs `admin`, and the snapshot's own id, not `latest`.
      parameters:
        - name: purge
          in: query
          description: Delete it for good, without the trash.
          schema: { type: boolean, default: false }
      responses:
        "204": { description: Deleted. }
        default: { $ref: "#/components/responses/Problem" }

  /jobs/{job}/snapshots/{id}/undelete:
    parameters:
      - $ref: "#/components/parameters/job"
      - $ref: "#/components/parameters/snapshot"
    post:
      tags: [Snapshots]
      operationId: undeleteSnapshot
      summary: Take a snapshot out of the trash
      description: Needs `admin`.
      responses:
        "200": { $ref: "#/components/responses/Snapshot" }
        default: { $ref: "#/components/responses/Problem" }

  /jobs/{job}/snapshots/{id}/content:
    parameters:
      - $ref: "#/components/parameters/job"
      - $ref: "#/components/parameters/snapshot"
    get:
      tags: [Snapshots]
      operationId: download
      summary: Download a file
      description: |
        Needs `read`. Every chunk is checked before it is sent. If one cannot be read, the connection is cut.
      parameters:
        - name: path
          in: query
          description: The file. May be left out if the snapshot has only one.
          schema: { type: string }
        - name: Range
          in: header
          description: One range of bytes. With several, the whole file is sent.
          schema: { type: string }
        - name: If-Range
          in: header
          description: The ETag of an earlier reply. If the content is another now, all of it is sent.
          schema: { type: string }
        - name: If-None-Match
          in: header
          schema: { type: string }
      responses:
        "200": { $ref: "#/components/responses/Content" }
        "206": { $ref: "#/components/responses/Content" }
        "304": { description: The content has the ETag that was given. }
        default: { $ref: "#/components/responses/Problem" }

  /tokens:
    get:
      tags: [Access]
      operationId: listTokens
      summary: List tokens
      description: Needs `admin` on all jobs. Revoked and expired tokens are listed too.
      parameters:
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/cursor"
      responses:
        "200":
          description: One page.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/TokenPage" }
        default: { $ref: "#/components/responses/Problem" }
    post:
      tags: [Access]
      operationId: createToken
      summary: Make a token
      description: Needs `admin` on all jobs. Only this reply holds the secret; the repository keeps its hash.
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/NewToken" }
      responses:
        "201":
          description: The token, with its secret in `token`.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Token" }
        default: { $ref: "#/components/responses/Problem" }

  /tokens/{id}:
    delete:
      tags: [Access]
      operationId: revokeToken
      summary: Revoke a token
      description: Needs `admin` on all jobs. Console sign-ins made with the token end too.
      parameters:
        - name: id
          in: path
          required: true
          schema: { type: string }
      responses:
        "204": { description: Revoked. }
        default: { $ref: "#/components/responses/Problem" }

  /session:
    get:
      tags: [Access]
      operationId: getSession
      summary: Say who is calling, and what they may do
      responses:
        "200": { $ref: "#/components/responses/Caller" }
        default: { $ref: "#/components/responses/Problem" }
    post:
      tags: [Access]
      operationId: signIn
      summary: Sign a browser in
      description: |
        Trades the bearer token for an HttpOnly cookie that stands for it for 12 hours. A request that changes
        something counts the cookie only if it also has an `X-Requested-With` header, which another site cannot add.
      responses:
        "200": { $ref: "#/components/responses/Caller" }
        default: { $ref: "#/components/responses/Problem" }
    delete:
      tags: [Access]
      operationId: signOut
      summary: Sign a browser out
      responses:
        "204": { description: The cookie is removed. }
        default: { $ref: "#/components/responses/Problem" }

components:
  securitySchemes:
    token:
      type: http
      scheme: bearer

  parameters:
    job:
      name: job
      in: path
      required: true
      schema: { type: string, pattern: "^[A-Za-z0-9][A-Za-z0-9._-]{0,99}$" }
      example: hello
    snapshot:
      name: id
      in: path
      required: true
      description: A snapshot's id, or in a GET `latest`.
      schema: { type: string }
      example: latest
    limit:
      name: limit
      in: query
      schema: { type: integer, minimum: 1, maximum: 1000, default: 100 }
    cursor:
      name: cursor
      in: query
      description: The `next` of the page before.
      schema: { type: string }
    name:
      name: name
      in: query
      description: The file's name, without folders. The job's name if left out.
      schema: { type: string }
      example: hello.txt
    label:
      name: label
      in: query
      description: "`key=value`, such as `commit=4f2a9c1`. Repeat it for more labels."
      schema:
        type: array
        maxItems: 32
        items: { type: string }
    expect:
      name: expect
      in: query
      description: What the body must be. The job's setting if left out.
      schema: { $ref: "#/components/schemas/Expect" }
    decompress:
      name: decompress
      in: query
      description: Store a gzip or zstd body unpacked, so that it deduplicates. `name` loses its `.gz` or `.zst`.
      schema: { type: boolean, default: false }
    allowEmpty:
      name: allowEmpty
      in: query
      description: Accept a body of no bytes.
      schema: { type: boolean, default: false }
    contentEncoding:
      name: Content-Encoding
      in: header
      description: Compression for the way only. It is undone before the body is stored.
      schema: { type: string, enum: [gzip, zstd, identity] }
    contentDigest:
      name: Content-Digest
      in: header
      description: "`sha-256=:BASE64:` or `sha-512=:BASE64:` of the body as it is sent (RFC 9530)."
      schema: { type: string }
    idempotencyKey:
      name: Idempotency-Key
      in: header
      description: |
        Sending the same content under the same key again gives the first receipt and no second snapshot.
        Other content under that key gets 422, and a key whose upload is still running 409.
      schema: { type: string, minLength: 1, maxLength: 255 }

  requestBodies:
    Upload:
      content:
        application/octet-stream:
          schema: { type: string, format: binary }

  responses:
    Problem:
      description: The request failed.
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
    Job:
      description: The job.
      content:
        application/json:
          schema: { $ref: "#/components/schemas/Job" }
    Snapshot:
      description: The snapshot.
      content:
        application/json:
          schema: { $ref: "#/components/schemas/Snapshot" }
    Receipt:
      description: The snapshot is durable.
      headers:
        Location:
          schema: { type: string }
        Idempotent-Replayed:
          description: "`true` if an earlier request with the same key made the snapshot."
          schema: { type: boolean }
      content:
        application/json:
          schema: { $ref: "#/components/schemas/Snapshot" }
    Content:
      description: The bytes.
      headers:
        Coffer-Snapshot:
          description: The snapshot's id, which tells what `latest` meant.
          schema: { type: string }
        ETag:
          schema: { type: string }
        Repr-Digest:
          description: The SHA-256 of the whole file, where it was sent as a stream (RFC 9530).
          schema: { type: string }
      content:
        application/octet-stream:
          schema: { type: string, format: binary }
    Caller:
      description: The caller.
      content:
        application/json:
          schema: { $ref: "#/components/schemas/Caller" }

  schemas:
    Problem:
      type: object
      required: [title, status, detail, code]
      properties:
        title: { type: string }
        status: { type: integer }
        detail: { type: string, description: The cause and the remedy. }
        code:
          type: string
          description: The kind of failure, for programs.
          example: incomplete-input

    Expect:
      type: string
      description: |
        `auto` checks the ending of whatever begins like a dump. A format also demands that beginning.
        `none` checks nothing.
      enum: [auto, none, postgres, mysql, mariadb, sqlite, tar]

    Job:
      type: object
      properties:
        id: { type: string, readOnly: true }
        name: { type: string, readOnly: true }
        createdAt: { type: string, format: date-time, readOnly: true }
        latest:
          readOnly: true
          allOf:
            - $ref: "#/components/schemas/Snapshot"
        description: { type: string, maxLength: 1000 }
        expect: { $ref: "#/components/schemas/Expect" }
        deltas:
          type: boolean
          default: true
          description: Store a changed chunk as its difference from an earlier one.

    JobPage:
      type: object
      required: [items]
      properties:
        items:
          type: array
          items: { $ref: "#/components/schemas/Job" }
        next: { type: string, description: The cursor of the next page. Absent on the last. }

    Snapshot:
      type: object
      required: [id, job, time, size, files, labels, evidence, createdBy]
      properties:
        id: { type: string }
        job: { type: string }
        time: { type: string, format: date-time, description: When the server committed it. }
        name: { type: string, description: "The file's name, for a stream." }
        size: { type: integer, format: int64, description: Bytes of content. }
        files: { type: integer, format: int64 }
        sha256: { type: string, description: "Of the content in hex, for a stream." }
        labels:
          type: object
          additionalProperties: { type: string }
        format:
          type: string
          description: |
            The kind of dump, if it was recognised: `postgres`, `postgres-cluster`, `postgres-custom`,
            `postgres-tar`, `mysql`, `sqlite` or `tar`.
        evidence:
          type: array
          description: |
            What showed that the input was whole: `length` (Content-Length), `digest` (Content-Digest),
            `compression` (the end of a gzip or zstd stream), `ending` (the end of the dump).
          items: { type: string }
        createdBy: { type: string, description: The name of the token that sent it. }
        addedBytes:
          type: integer
          format: int64
          description: |
            Bytes of packs that it added to the store. This hints at what other jobs hold, so only a token that
            may `monitor` all jobs sees it.
        trashedAt: { type: string, format: date-time }
        hints:
          type: array
          description: "In a receipt: how the next upload could take less space."
          items: { type: string }

    SnapshotPage:
      type: object
      required: [items]
      properties:
        items:
          type: array
          items: { $ref: "#/components/schemas/Snapshot" }
        next: { type: string, description: The cursor of the next page. Absent on the last. }

    Scope:
      type: string
      description: |
        `append` adds snapshots and nothing else. `monitor` sees metrics and metadata. `read` also downloads.
        `admin` does everything.
      enum: [append, monitor, read, admin]

    NewToken:
      type: object
      required: [name, scopes]
      properties:
        name: { type: string, minLength: 1, maxLength: 100, example: ci }
        jobs:
          type: array
          description: Job names, in which `*` stands for any characters. All jobs if left out.
          minItems: 1
          maxItems: 100
          items: { type: string }
          example: ["db-*"]
        scopes:
          type: array
          minItems: 1
          items: { $ref: "#/components/schemas/Scope" }
        expiresAt: { type: string, format: date-time, description: Never if left out. }

    Token:
      type: object
      required: [id, name, jobs, scopes, createdAt]
      properties:
        id: { type: string }
        name: { type: string }
        jobs:
          type: array
          items: { type: string }
        scopes:
          type: array
          items: { $ref: "#/components/schemas/Scope" }
        createdAt: { type: string, format: date-time }
        expiresAt: { type: string, format: date-time }
        lastUsedAt: { type: string, format: date-time, description: May be up to an hour behind after a restart. }
        revokedAt: { type: string, format: date-time }
        token: { type: string, description: "The secret, only when the token is made." }

    TokenPage:
      type: object
      required: [items]
      properties:
        items:
          type: array
          items: { $ref: "#/components/schemas/Token" }
        next: { type: string, description: The cursor of the next page. Absent on the last. }

    Caller:
      type: object
      required: [name, jobs, scopes]
      properties:
        name: { type: string }
        jobs:
          type: array
          items: { type: string }
        scopes:
          type: array
          items: { $ref: "#/components/schemas/Scope" }
