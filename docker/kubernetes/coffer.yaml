# Three nodes behind a service. It needs etcd.yaml, a bucket, the image of docker/Dockerfile in your registry, and a secret:
#
#   kubectl create secret generic coffer --from-literal=COFFER_PASSPHRASE=... --from-literal=COFFER_ADMIN_TOKEN=... \
#     --from-literal=COFFER_STORE_USER=... --from-literal=COFFER_STORE_SECRET=...
apiVersion: v1
kind: ConfigMap
metadata:
  name: coffer
data:
  COFFER_STORE_URL: s3://your-bucket/coffer
  COFFER_STORE_REGION: us-east-1
  COFFER_CLUSTER_ETCD: http://coffer-etcd-0.coffer-etcd:2379,http://coffer-etcd-1.coffer-etcd:2379,http://coffer-etcd-2.coffer-etcd:2379
---
apiVersion: v1
kind: Service
metadata:
  name: coffer
spec:
  selector: { app: coffer }
  ports: [{ name: http, port: 8200 }]
---
# For Prometheus, which scrapes every node.
apiVersion: v1
kind: Service
metadata:
  name: coffer-nodes
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector: { app: coffer }
  ports: [{ name: http, port: 8200 }]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: coffer
spec:
  maxUnavailable: 1
  selector:
    matchLabels: { app: coffer }
---
# A stateful set only so that a node keeps its index, which it would otherwise rebuild at each start.
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: coffer
spec:
  serviceName: coffer-nodes
  replicas: 3
  podManagementPolicy: Parallel
  selector:
    matchLabels: { app: coffer }
  template:
    metadata:
      labels: { app: coffer }
    spec:
      # They would be variables such as COFFER_PORT, among Coffer's settings.
      enableServiceLinks: false
      automountServiceAccountToken: false
      # COFFER_CLUSTER_DRAIN, and a minute for the stop itself.
      terminationGracePeriodSeconds: 360
      securityContext: { runAsNonRoot: true, runAsUser: 10001, fsGroup: 10001 }
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: { app: coffer }
      containers:
        - name: coffer
          image: your-registry/coffer
          ports: [{ name: http, containerPort: 8200 }]
          envFrom:
            - configMapRef: { name: coffer }
            - secretRef: { name: coffer }
          env:
            - name: COFFER_CLUSTER_NAME
              valueFrom:
                fieldRef: { fieldPath: metadata.name }
          startupProbe:
            httpGet: { path: /actuator/health/liveness, port: http }
            periodSeconds: 5
            # A new node reads every record first.
            failureThreshold: 720
          livenessProbe:
            httpGet: { path: /actuator/health/liveness, port: http }
            timeoutSeconds: 10
            failureThreshold: 6
          readinessProbe:
            httpGet: { path: /actuator/health/readiness, port: http }
            timeoutSeconds: 5
          lifecycle:
            # The service goes on sending for a moment after the pod is told to stop.
            preStop:
              exec: { command: [sleep, "5"] }
          resources:
            requests: { cpu: "2", memory: 1Gi }
          volumeMounts: [{ name: home, mountPath: /var/lib/coffer }]
  volumeClaimTemplates:
    - metadata: { name: home }
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: { storage: 50Gi }
