# An etcd of three for Coffer alone. Only Coffer's nodes may reach it: whoever writes to it can make them lose data.
apiVersion: v1
kind: Service
metadata:
  name: coffer-etcd
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector: { app: coffer-etcd }
  ports:
    - { name: client, port: 2379 }
    - { name: peer, port: 2380 }
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: coffer-etcd
spec:
  podSelector:
    matchLabels: { app: coffer-etcd }
  ingress:
    - from:
        - podSelector:
            matchExpressions: [{ key: app, operator: In, values: [coffer, coffer-etcd] }]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: coffer-etcd
spec:
  maxUnavailable: 1
  selector:
    matchLabels: { app: coffer-etcd }
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: coffer-etcd
spec:
  serviceName: coffer-etcd
  replicas: 3
  podManagementPolicy: Parallel
  selector:
    matchLabels: { app: coffer-etcd }
  template:
    metadata:
      labels: { app: coffer-etcd }
    spec:
      enableServiceLinks: false
      automountServiceAccountToken: false
      securityContext: { runAsNonRoot: true, runAsUser: 10001, fsGroup: 10001 }
      containers:
        - name: etcd
          image: quay.io/coreos/etcd:v3.5.21
          env:
            - name: ETCD_NAME
              valueFrom:
                fieldRef: { fieldPath: metadata.name }
            - { name: ETCD_DATA_DIR, value: /data/etcd }
            - { name: ETCD_LISTEN_CLIENT_URLS, value: "http://0.0.0.0:2379" }
            - { name: ETCD_LISTEN_PEER_URLS, value: "http://0.0.0.0:2380" }
            - { name: ETCD_ADVERTISE_CLIENT_URLS, value: "http://$(ETCD_NAME).coffer-etcd:2379" }
            - { name: ETCD_INITIAL_ADVERTISE_PEER_URLS, value: "http://$(ETCD_NAME).coffer-etcd:2380" }
            - name: ETCD_INITIAL_CLUSTER
              value: coffer-etcd-0=http://coffer-etcd-0.coffer-etcd:2380,coffer-etcd-1=http://coffer-etcd-1.coffer-etcd:2380,coffer-etcd-2=http://coffer-etcd-2.coffer-etcd:2380
            # Coffer never reads an old revision. Without this, etcd keeps them all until it is full.
            - { name: ETCD_AUTO_COMPACTION_RETENTION, value: 10m }
          readinessProbe:
            httpGet: { path: /health, port: 2379 }
          resources:
            requests: { cpu: 200m, memory: 256Mi }
          volumeMounts: [{ name: data, mountPath: /data }]
  volumeClaimTemplates:
    - metadata: { name: data }
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: { storage: 4Gi }
